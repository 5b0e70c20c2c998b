// A declared coordinate reference system is honoured where it keeps lengths true or can be undone, and else refused.

import type { Grid } from "../../driveline/grid.js";
import { degreesFault } from "../../driveline/projection.js";
import type { Coordinates } from "../../driveline/raw-line.js";
import { CornerfitError, shown, within } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import type { Way } from "../../network/blocks.js";
import type { Zone } from "../../network/transverse-mercator.js";
import { checkDegrees } from "../recording.js";

type Crs = Exclude<Coordinates, "lengths">;

export interface System {
  coordinates: Crs;
  zone?: Zone;
  grid?: Grid;
}

/** The part of PROJJSON that matters here, or of GeoJSON's old `crs` member. */
interface Described {
  type?: string;
  name?: string;
  id?: { authority?: string; code?: string | number };
  properties?: { name?: string; code?: string | number; href?: string };
  conversion?: { method?: { name?: string }; parameters?: { name?: string; value?: number }[] };
  coordinate_system?: { axis?: { unit?: unknown; direction?: string }[] };
  components?: Described[];
  source_crs?: Described;
}

/** EPSG codes, alone or as ranges. Those in metres are UTM zones and national grids, true to about 0.1%. */
const CODES: Record<Crs, string> = {
  "web-mercator": "3857 3785 900913 102100 102113",
  degrees: "4120-4326 4490 4612 4617 4619 4674 4755 4759 4937 4979 6318 6668 7844",
  metres:
    "32601-32660 32701-32760 25828-25838 26901-26923 28348-28358 7846-7859 2056 2154 2157 2180 2193 3006 3067 21781 27700 28992 31370",
};

function crsOfCode(code: number): Crs | undefined {
  const holds = (range: string): boolean => {
    const [from, to = from] = range.split("-").map(Number);
    return code >= from && code <= to;
  };
  return (Object.keys(CODES) as Crs[]).find((crs) => CODES[crs].split(" ").some(holds));
}

function crsOfDescription({ type, conversion, coordinate_system }: Described): Crs | undefined {
  const axes = Array.isArray(coordinate_system?.axis) ? coordinate_system.axis.slice(0, 2) : [];
  const areIn = (unit: string): boolean =>
    axes.length === 2 && axes.every((axis) => axis?.unit === unit && /^(?:east|north)$/.test(axis.direction ?? ""));
  if (type === "GeographicCRS" && areIn("degree")) return "degrees";
  return conversion?.method?.name === "Transverse Mercator" && areIn("metre") ? "metres" : undefined;
}

/** Ranges of EPSG's codes for UTM: the first and last code, the first one's zone, and the northing of the equator. */
const UTM_CODES = [
  [32601, 32660, 1, 0],
  [32701, 32760, 1, 1e7],
  [25828, 25838, 28, 0],
  [26901, 26923, 1, 0],
  [28348, 28358, 48, 1e7],
  [7846, 7859, 46, 1e7],
  [3006, 3006, 33, 0],
  [3067, 3067, 35, 0],
];

function zoneOf(code: number, { conversion }: Described): Zone | undefined {
  const [first, , number, falseNorthing] = UTM_CODES.find(([from, to]) => code >= from && code <= to) ?? [];
  if (first)
    return { meridian: 6 * (number + code - first) - 183, scale: 0.9996, falseEasting: 500_000, falseNorthing };
  if (conversion?.method?.name !== "Transverse Mercator" || !Array.isArray(conversion.parameters)) return undefined;
  const value = (start: string): number =>
    Number(conversion.parameters?.find((parameter) => parameter?.name?.startsWith?.(start))?.value);
  const zone = {
    meridian: value("Longitude"),
    scale: value("Scale"),
    falseEasting: value("False easting"),
    falseNorthing: value("False northing"),
  };
  return value("Latitude") === 0 && Object.values(zone).every(Number.isFinite) ? zone : undefined;
}

/**
 * What a file declares, as an EPSG code, a name or PROJJSON; undefined if it declares nothing. The user's own
 * `coordinates` wins, except that a declared projection is never taken for another.
 */
export function systemOf(declared: unknown, given?: Crs): System | undefined {
  if (!declared) return given && { coordinates: given };
  const whole: Described = typeof declared === "object" ? declared : { name: String(declared) };
  const described = whole.components?.[0] ?? whole.source_crs ?? whole;
  const { id, properties } = described;
  const name = String(
    id
      ? `${id.authority}:${id.code}`
      : (properties?.name ?? properties?.code ?? properties?.href ?? described.name ?? ""),
  );
  if (name === "" && !described.coordinate_system) return given && { coordinates: given };
  const code = /^(?:.*(?:EPSG|ESRI|SRID)(?:.*\D)?)?(\d+)$/i.exec(name)?.[1];
  const crs = /(?:CRS:?8[34]h?|^WGS ?84)$/i.test(name)
    ? "degrees"
    : (crsOfCode(Number(code)) ?? crsOfDescription(described));
  const chosen = crs && crs !== "degrees" && given !== "degrees" ? crs : (given ?? crs);
  // Of a code that cornerfit does not know, it cannot say that its unit is the metre.
  const grid: Grid | undefined = crs === "metres" && code ? { unit: "metre", epsg: Number(code) } : undefined;
  if (chosen === "metres") return { coordinates: chosen, zone: zoneOf(Number(code), described), grid };
  if (chosen) return { coordinates: chosen };
  const label =
    shown(code === name ? `EPSG:${code}` : name) + (id && described.name ? ` (${shown(described.name)})` : "");
  const convert = "convert it with GDAL: ogr2ogr -t_srs EPSG:4326 roads.geojson FILE";
  const remedy = say`If its units are true metres east and north, add ${option("coordinates", "metres")}; or ${convert}`;
  throw new CornerfitError("ambiguous-input", say`cornerfit does not know the coordinate system ${label}. ${remedy}`);
}

export function checkInSystem({ x, y, coordinates }: Way, id: string | number): void {
  const stray = coordinates === "degrees" ? x.findIndex((lon, i) => degreesFault(y[i], lon) !== undefined) : -1;
  if (stray >= 0) within(`way ${shown(String(id))}`, () => checkDegrees(x[stray], y[stray]));
}
