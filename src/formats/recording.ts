import type { Driveline, Warning } from "../driveline/driveline.js";
import { checkPointCount } from "../driveline/limits.js";
import { degreesFault, fromGeographic } from "../driveline/projection.js";
import { CornerfitError } from "../errors.js";
import type { Coordinates, ReadOptions } from "./read-options.js";

export const MISSING = Number.NaN;
/** The horizontal error that one unit of HDOP stands for. */
export const METRES_PER_HDOP = 3;

/** A track is a line in driving order; points are a set that a circle is fitted to. */
export type Purpose = "track" | "points";

/** What each format provides. `text` has Unix line ends and no byte-order mark. */
export type Reader = (text: string, options: ReadOptions, purpose: Purpose) => Recording[];

/** One track's points as its file gives them. In degrees, x is the longitude and y the latitude. */
export class Recording {
  name?: string;
  /** Undefined where the file says no more than x and y. */
  coordinates?: Coordinates;
  readonly x: number[] = [];
  readonly y: number[] = [];
  readonly z: number[] = [];
  readonly time: number[] = [];
  readonly accuracy: number[] = [];
  readonly weights: number[] = [];
  readonly warnings: Warning[] = [];

  constructor(coordinates?: Coordinates, name?: string) {
    this.coordinates = coordinates;
    this.name = name;
  }

  get length(): number {
    return this.x.length;
  }

  add(x: number, y: number, z = MISSING, time = MISSING, accuracy = MISSING): void {
    checkPointCount(this.x.length + 1);
    const fault = this.coordinates === "degrees" && degreesFault(y, x);
    if (fault) {
      const remedy = degreesFault(x, y) ? "For metres, add --coordinates metres." : "Are the two swapped?";
      throw new CornerfitError("invalid-file", `${fault}. ${remedy}`);
    }
    this.x.push(x);
    this.y.push(y);
    this.z.push(z);
    this.time.push(time);
    this.accuracy.push(accuracy);
  }
}

/** Steps this short, over so small an area, make no road in metres; in degrees they are up to 2 km. */
const DEGREE_LIKE = { step: 0.02, extent: 30 };

function looksLikeDegrees({ x, y }: Recording): boolean {
  let moves = 0;
  let shortMoves = 0;
  let beyond = 0;
  for (let i = 0; i < x.length; i++) {
    if (degreesFault(y[i], x[i]) && degreesFault(x[i], y[i])) return false;
    const step = Math.abs(x[i] - x[i - 1]) + Math.abs(y[i] - y[i - 1]);
    if (step > 0) moves++;
    if (step > 0 && step < DEGREE_LIKE.step) shortMoves++;
    if (Math.hypot(x[i] - x[x.length >> 1], y[i] - y[x.length >> 1]) > DEGREE_LIKE.extent) beyond++;
  }
  return shortMoves > moves / 2 && beyond < x.length / 2;
}

/** The column, unless the file gave none of its values. */
export function givenColumn(values: readonly number[]): Float64Array | undefined {
  return values.some((value) => !Number.isNaN(value)) ? new Float64Array(values) : undefined;
}

/** A recording in metres. One whose bare x and y look like degrees is refused, as its notes would be nonsense. */
export function toDriveline(recording: Recording): Driveline {
  const { name, x, y, warnings, coordinates } = recording;
  if (coordinates === undefined && looksLikeDegrees(recording)) {
    throw new CornerfitError(
      "ambiguous-input",
      `x and y look like degrees (${x[0]}, ${y[0]}). Add --coordinates degrees if x is the longitude, name the ` +
        "columns with --lat-column and --lon-column, or add --coordinates metres.",
    );
  }
  const rest: Omit<Driveline, "x" | "y"> = { name, warnings };
  for (const column of ["z", "time", "accuracy"] as const) {
    const values = givenColumn(recording[column]);
    if (values) rest[column] = values;
  }
  if (coordinates === "degrees") return fromGeographic({ ...rest, lat: y, lon: x });
  return { ...rest, x: new Float64Array(x), y: new Float64Array(y) };
}
