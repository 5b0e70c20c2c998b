// A network's curves as the page draws and lists them. It is plain data, short enough for a country's worth in JSON.
import { measureCurves } from "../analysis/measure-curves.js";
import type { Driveline, RoadOptions } from "../driveline/driveline.js";
import { wrapLongitude } from "../driveline/projection.js";
import { CornerfitError, counted } from "../errors.js";
import { CURVE_CLASSES } from "../geometry/curves.js";
import { RADIANS } from "../geometry/points.js";
import { say } from "../messages/phrase.js";
import { Role } from "../network/choose.js";
import { tracksIn } from "./choose-tracks.js";
import { curveLines } from "./curve-lines.js";
import { type CurveRow, curveRows } from "./curve-rows.js";
import { isParquet } from "./detect-format.js";
import type { ReadSettings } from "./read-options.js";
import type { Content, Found } from "./recording.js";
import { RADIUS as EARTH_RADIUS } from "./web-mercator.js";

/** A line in tenths of the map's unit: its first x and y, and then the steps from point to point. */
export type Steps = number[];
export const STEPS_IN_A_UNIT = 10;

export type MapWay = Pick<CurveRow, "track" | "id" | "highway" | "ref" | "maxspeed" | "surface" | "oneway">;

export type MapCurve = [
  way: number,
  curveClass: number,
  isLeft: 0 | 1,
  radius: number,
  radiusLow: number,
  radiusHigh: number,
  angleDegrees: number,
  length: number,
  straightBefore: number,
  straightAfter: number,
  comfortSpeed: number | null,
  speedDropForward: number | null,
  speedDropBackward: number | null,
  line: Steps,
];

export interface CurveMap {
  name: string;
  /** Its unit is then Web Mercator's, and else the metre. */
  isOnEarth: boolean;
  /** Metres of road. */
  length: number;
  /** How many roads could not be measured. */
  failures: number;
  roads: Steps[];
  ways: MapWay[];
  curves: MapCurve[];
}

/** These give about 250,000 curves, in a page of 60 MB. */
const MOST_POINTS = 2_000_000;
/** More lines than this are a network even without a map's tags, as nobody drives so many passes without a clock. */
const MOST_STAGES = 50;

function stepsOf(count: number, placeOf: (index: number) => number[]): Steps {
  const steps: Steps = [];
  for (let i = 0, x = 0, y = 0; i < count; i++) {
    const [east, north] = placeOf(i).map((units) => Math.round(units * STEPS_IN_A_UNIT));
    steps.push(east - x, north - y);
    [x, y] = [east, north];
  }
  return steps;
}

const tenths = (value: number): number => Math.round(10 * value) / 10;
const whole = (value: number | null): number | null => value && Math.round(value);

function curveMapOf(name: string, lines: readonly Driveline[], options: RoadOptions): CurveMap {
  const meridian = lines[0].lon?.[0];
  const map: CurveMap = {
    name,
    isOnEarth: meridian !== undefined,
    length: 0,
    failures: 0,
    roads: [],
    ways: [],
    curves: [],
  };
  // Longitudes count on across the date line.
  const projected = ([x, y]: number[]): number[] =>
    meridian === undefined
      ? [x, y]
      : [
          EARTH_RADIUS * RADIANS * (meridian + wrapLongitude(x - meridian)),
          EARTH_RADIUS * Math.asinh(Math.tan(y * RADIANS)),
        ];
  for (const line of lines) {
    try {
      if (Boolean(line.lon) !== map.isOnEarth) throw new CornerfitError("invalid-file", "It lies in another frame.");
      const alignment = measureCurves(line, options);
      const [x, y, shapes] = [line.lon ?? line.x, line.lat ?? line.y, curveLines(alignment)];
      map.length += alignment.length;
      map.roads.push(stepsOf(x.length, (i) => projected([x[i], y[i]])));
      for (const [i, row] of curveRows(alignment).entries()) {
        const { track, id, highway, ref, maxspeed, surface, oneway } = row;
        if (i === 0 || map.ways[map.ways.length - 1].id !== id)
          map.ways.push({ track, id, highway, ref, maxspeed, surface, oneway });
        map.curves.push([
          map.ways.length - 1,
          CURVE_CLASSES.indexOf(row.class),
          row.direction === "left" ? 1 : 0,
          tenths(row.radius),
          Math.floor(row.radiusLow),
          Math.ceil(row.radiusHigh),
          tenths(row.angleDegrees),
          Math.round(row.length),
          Math.round(row.straightBefore),
          Math.round(row.straightAfter),
          whole(row.comfortSpeed),
          whole(row.speedDropForward),
          whole(row.speedDropBackward),
          stepsOf(shapes[i].length, (point) => projected(shapes[i][point])),
        ]);
      }
    } catch (error) {
      if (!(error instanceof CornerfitError) || ++map.failures === lines.length) throw error;
    }
  }
  return map;
}

/** The curves of a file that is a network; undefined for a stage, a few stages, or a map of one road. */
export function curveMapIn(
  content: Content,
  found: Found,
  reading: ReadSettings,
  name: string,
  options: RoadOptions = {},
): CurveMap | undefined {
  if (Array.isArray(found)) return undefined;
  const { ways, kind } = found;
  const plain = ways.countOf(Role.line);
  const isTagged = ways.count > plain + ways.countOf(Role.recording);
  if (!isTagged && kind !== "table" && plain <= MOST_STAGES) return undefined;
  if (ways.points > MOST_POINTS) {
    const rule = `The page shows a network of ${counted(MOST_POINTS, "point")} at most, got ${ways.points.toLocaleString("en")}`;
    throw new CornerfitError(
      "limit-exceeded",
      say`${rule}. Open a larger one's curves in QGIS: cornerfit batch writes them as GeoParquet.`,
    );
  }
  const lines = tracksIn(content, found, reading, name);
  return lines.length > 1 || isParquet(content) ? curveMapOf(name, lines, options) : undefined;
}
