// A way is one line of a map. What its tags say is read here, in the spellings of OpenStreetMap and Overture.
import type { RawLine } from "../driveline/raw-line.js";

export type Way = RawLine;
export type Tags = Readonly<Record<string, unknown>>;

const textOf = (value: unknown): string | undefined =>
  (typeof value === "string" && value !== "") || typeof value === "number" ? String(value) : undefined;

const fieldOf = (value: unknown, key: string): unknown => (value as Tags | null | undefined)?.[key];
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function roadName(tags: Tags = {}): string | undefined {
  return textOf(tags.name ?? tags.Name ?? tags.NAME ?? fieldOf(tags.names, "primary"));
}

/** The numbers of the routes that run over a way. */
export function refsOf(tags: Tags = {}): string[] {
  const refs =
    textOf(tags.ref ?? tags.REF)?.split(";") ?? listOf(tags.routes).map((route) => textOf(fieldOf(route, "ref")));
  return refs.flatMap((ref) => ref?.trim() || []);
}

const ID_KEYS = ["id", "@id", "ID", "Id", "osm_id", "way_id", "osmid", "fid", "FID", "OBJECTID", "track_id"];

export const idKeyOf = (keys: readonly string[]): string | undefined => ID_KEYS.find((key) => keys.includes(key));

export function idOf(tags: Tags): string | undefined {
  return textOf(tags[ID_KEYS.find((key) => tags[key] != null) ?? ""]);
}

export const isRoundabout = (tags: Tags = {}): boolean =>
  tags.junction === "roundabout" || tags.junction === "circular";

/** The heading that one of Overture's rules closes to all traffic, along the whole way. */
function closedHeading(rule: unknown): unknown {
  const { heading, ...conditions } = (fieldOf(rule, "when") ?? {}) as Tags;
  const isTotal = fieldOf(rule, "between") == null && Object.values(conditions).every((value) => value == null);
  return isTotal && fieldOf(rule, "access_type") === "denied" ? heading : undefined;
}

/** 1 where a way may be driven only as drawn, -1 only against that, and 0 both ways. */
export function directionOf(tags: Tags = {}): number {
  const oneway = String(tags.oneway ?? "");
  // F and T are Geofabrik's.
  if (/^(?:yes|[Tt]rue|1|F)$/.test(oneway)) return 1;
  if (/^(?:-1|reverse|T)$/.test(oneway)) return -1;
  if (oneway !== "") return 0;
  if (isRoundabout(tags) || tags.highway === "motorway") return 1;
  const closed = listOf(tags.access_restrictions).map(closedHeading);
  return Number(closed.includes("backward")) - Number(closed.includes("forward"));
}

/** A test for tags that match any of some choices, each like `railway` or `highway=primary,secondary`. */
export function tagFilter(choices: readonly string[]): (tags?: Tags) => boolean {
  const rules = choices.map((choice) => {
    const [key, values = "*"] = choice.split(/=(.*)/s).map((part) => part.trim());
    return { key, values: values === "*" ? undefined : new Set(values.split(/\s*[,|]\s*/)) };
  });
  return (tags = {}) =>
    rules.some(
      ({ key, values }) => Object.hasOwn(tags, key) && tags[key] != null && (values?.has(String(tags[key])) ?? true),
    );
}
