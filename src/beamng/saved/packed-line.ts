// A driveline as JSON. A column is one string, which keeps NaN and takes one line of a notebook.

import * as z from "zod/mini";
import { CONTROL_KINDS, type Driveline, POINT_COLUMNS } from "../../driveline/driveline.js";
import { LENGTH_UNIT_NAMES } from "../../driveline/grid.js";
import { CornerfitError } from "../../errors.js";
import { inWords, type Warning } from "../../messages/warnings.js";

/** With every column filled, this many points stay well within the longest string. */
const MOST_POINTS = 2_000_000;

const optionalText = z.optional(z.string());
const place = z.union([z.object({ lat: z.number(), lon: z.number() }), z.object({ x: z.number(), y: z.number() })]);

export const packedLineSchema = z.object({
  name: optionalText,
  x: z.string(),
  y: z.string(),
  z: optionalText,
  time: optionalText,
  accuracy: optionalText,
  speed: optionalText,
  course: optionalText,
  lap: optionalText,
  lat: optionalText,
  lon: optionalText,
  startLine: z.optional(z.tuple([place, place])),
  finishLine: z.optional(z.tuple([place, place])),
  pins: z.optional(z.array(z.intersection(place, z.object({ name: z.string() })))),
  odometer: z.optional(
    z.object({
      distances: z.string(),
      controls: z.optional(z.array(z.object({ kind: z.enum(CONTROL_KINDS), distance: z.number(), flag: z.number() }))),
    }),
  ),
  spline: z.optional(
    z.object({
      nodes: z.array(z.tuple([z.number(), z.number(), z.number()])).check(z.minLength(2)),
      isLoop: z.boolean(),
      text: optionalText,
    }),
  ),
  grid: z.optional(
    z.object({ unit: z.enum(LENGTH_UNIT_NAMES), name: optionalText, epsg: z.optional(z.number()), wkt: optionalText }),
  ),
  warnings: z.optional(z.array(z.looseObject({ code: z.string(), message: z.string() }))),
});

export type PackedLine = z.infer<typeof packedLineSchema>;

const packColumn = (column: ArrayLike<number>): string => Array.from(column).join(" ");
const unpackColumn = (text: string): Float64Array => Float64Array.from(text.split(" "), Number);

export function packLines(lines: readonly Driveline[]): PackedLine[] {
  const count = lines.reduce((sum, { x }) => sum + x.length, 0);
  if (count > MOST_POINTS) {
    const [most, got] = [MOST_POINTS, count].map((value) => value.toLocaleString("en"));
    throw new CornerfitError("limit-exceeded", `A page or its notebook may hold ${most} points at most, got ${got}.`);
  }
  return lines.map((line) => {
    const packed: PackedLine = { name: line.name, x: "", y: "", warnings: line.warnings?.map((each) => ({ ...each })) };
    if (line.startLine) packed.startLine = [...line.startLine];
    if (line.finishLine) packed.finishLine = [...line.finishLine];
    if (line.grid) packed.grid = line.grid;
    if (line.pins) packed.pins = [...line.pins];
    if (line.odometer) {
      const { distances, controls } = line.odometer;
      packed.odometer = { distances: packColumn(distances), controls: controls && [...controls] };
    }
    if (line.spline) packed.spline = { ...line.spline, nodes: line.spline.nodes.map((node) => [...node]) };
    for (const name of POINT_COLUMNS) if (line[name]) packed[name] = packColumn(line[name]);
    return packed;
  });
}

/** Stored figures count only if they still give the stored message: they may be damaged, or another release's. */
function unpackWarning(stored: Warning): Warning {
  const { code, message } = stored;
  try {
    return inWords(stored).message === message ? stored : { code, message };
  } catch {
    return { code, message };
  }
}

export function unpackLine(packed: PackedLine): Driveline {
  const line: Driveline = { name: packed.name, x: [], y: [], warnings: packed.warnings?.map(unpackWarning) };
  if (packed.startLine) line.startLine = packed.startLine;
  if (packed.finishLine) line.finishLine = packed.finishLine;
  if (packed.grid) line.grid = packed.grid;
  if (packed.pins) line.pins = packed.pins;
  if (packed.odometer) line.odometer = { ...packed.odometer, distances: unpackColumn(packed.odometer.distances) };
  if (packed.spline) line.spline = packed.spline;
  for (const name of POINT_COLUMNS) if (packed[name]) line[name] = unpackColumn(packed[name]);
  return line;
}
