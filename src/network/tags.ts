// A way is one line of a map. What its tags say is read here, in the spellings of OpenStreetMap and Overture.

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
  const listed = textOf(tags.ref ?? tags.REF);
  if (listed === undefined && !tags.routes) return [];
  const refs = listed?.split(";") ?? listOf(tags.routes).map((route) => textOf(fieldOf(route, "ref")));
  return [...new Set(refs.flatMap((ref) => ref?.trim() || []))];
}

/** What a person would call a way. */
export const labelOf = (tags?: Tags): string | undefined => roadName(tags) ?? refsOf(tags)[0];

export const isOverture = ({ subtype }: Tags): boolean =>
  subtype === "road" || subtype === "rail" || subtype === "water";

export const isRailway = (tags: Tags = {}): boolean =>
  tags.subtype === "rail" || (Boolean(tags.railway) && !tags.highway);

/** A road's class, in OpenStreetMap's words. */
export function highwayOf(tags: Tags = {}): string | undefined {
  if (tags.subtype !== "road" || tags.highway) return textOf(tags.highway);
  const kind = tags.class === "unknown" ? "road" : textOf(tags.class);
  return kind && tags.subclass === "link" ? `${kind}_link` : kind;
}

const ID_KEYS = [
  "id",
  "@id",
  "ID",
  "Id",
  "osm_id",
  "way_id",
  "feature_id",
  "osmid",
  "fid",
  "FID",
  "OBJECTID",
  "track_id",
];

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

/** What all of Overture's rules agree on. A value that changes along the way is not known at any one place. */
function agreed<Value>(rules: unknown, read: (rule: unknown) => Value | undefined): Value | undefined {
  const values = listOf(rules).flatMap((rule) => (fieldOf(rule, "when") == null ? (read(rule) ?? []) : []));
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

export const KILOMETRES_IN_A_MILE = 1.609344;
const SPEED = /^(\d+(?:\.\d+)?) *(?:(mph)|km\/?h|kph)?$/i;

function kilometresAnHour(text: string): number | undefined {
  const [, number, miles] = SPEED.exec(text.trim()) ?? [];
  return (miles ? Math.round(10 * Number(number) * KILOMETRES_IN_A_MILE) / 10 : Number(number)) || undefined;
}

/** In km/h. A limit that is no single number, such as `none` or `FR:urban`, is unknown. */
function speedLimitOf({ maxspeed, speed_limits }: Tags): number | undefined {
  if (maxspeed != null) return kilometresAnHour(String(maxspeed));
  return agreed(speed_limits, (rule) => {
    const most = fieldOf(rule, "max_speed");
    return kilometresAnHour(`${fieldOf(most, "value")} ${fieldOf(most, "unit")}`);
  });
}

/** The tags that rows have as columns. */
export function commonTags(tags: Tags = {}) {
  return {
    highway: highwayOf(tags) ?? null,
    name: roadName(tags) ?? null,
    ref: refsOf(tags).join(";") || null,
    maxspeed: speedLimitOf(tags) ?? null,
    surface: textOf(tags.surface) ?? agreed(tags.road_surface, (rule) => textOf(fieldOf(rule, "value"))) ?? null,
    oneway: directionOf(tags) !== 0,
  };
}

export type CommonTags = ReturnType<typeof commonTags>;
