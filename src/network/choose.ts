// Which ways of a map count, and as what.
import { highwayOf, isOverture, isRoundabout, type Tags } from "./tags.js";

export const Role = {
  /** It is left out, or has come before. */
  none: 0,
  /** A road for cars, or a way that the user has chosen by a map's tags. */
  road: 1,
  /** A map's footway, ferry, roundabout, river or the like. It counts only in a file that holds nothing better. */
  other: 2,
  /** A line without a map's tags, such as a stage. */
  line: 3,
  /** A map's road as cornerfit wrote it, which is a whole road or curve already. */
  result: 4,
  /** A line with times, which was driven. */
  recording: 5,
} as const;

export type Role = (typeof Role)[keyof typeof Role];

const LINKED = ["motorway", "trunk", "primary", "secondary", "tertiary"];
const CAR_ROADS = new Set([
  ...LINKED.flatMap((kind) => [kind, `${kind}_link`]),
  ..."unclassified residential living_street service road track raceway".split(" "),
]);

/** Any of these shows a line to be from OpenStreetMap. */
const MAP_KEYS = (
  "highway railway waterway aerialway aeroway barrier boundary building landuse leisure man_made natural power amenity " +
  "piste:type osm_id @id"
).split(" ");

const isOfMap = (tags: Tags): boolean =>
  MAP_KEYS.some((key) => tags[key]) || tags.route === "ferry" || tags.area === "yes" || isOverture(tags);

/** By columns that are never empty, as a table leaves its empty cells out. */
const isResult = (tags: Tags): boolean => "degreeOfCurve" in tags || ("curviness" in tags && "curves" in tags);

export interface Chooser {
  /** A way of OpenStreetMap that has none of these keys has no role. */
  keys: ReadonlySet<string>;
  roleOf(tags: Tags): Role;
}

/** Each of `choices` is like `railway` or `highway=primary,secondary`. Without any, the roads for cars are chosen. */
export function chooserOf(choices: readonly string[] | undefined, isOsm = false): Chooser {
  const rules = choices?.map((choice) => {
    const [key, values = "*"] = choice.split(/=(.*)/s).map((part) => part.trim());
    return { key, values: values === "*" ? undefined : new Set(values.split(/\s*[,|]\s*/)) };
  });
  const keys = new Set(["highway", ...(rules ?? []).map(({ key }) => key)]);
  const isAskedFor = (tags: Tags, only?: string): boolean =>
    rules?.some(({ key, values }) => {
      const value = key === "highway" ? highwayOf(tags) : Object.hasOwn(tags, key) ? tags[key] : undefined;
      return (only ?? key) === key && value != null && (values?.has(String(value)) ?? true);
    }) ?? false;

  function roleOf(tags: Tags): Role {
    // Roads end at a roundabout, so it is kept even where it is not measured.
    if (isRoundabout(tags) && !isAskedFor(tags, "junction")) return Role.other;
    if (rules && !isAskedFor(tags)) return Role.none;
    if (!isOsm && !isOfMap(tags)) return Role.line;
    if (!isOsm && isResult(tags)) return Role.result;
    const isArea = tags.area === "yes" && !isAskedFor(tags, "area");
    if (!isArea && (rules || CAR_ROADS.has(highwayOf(tags) ?? ""))) return Role.road;
    return isOsm ? Role.none : Role.other;
  }
  return { keys, roleOf };
}
