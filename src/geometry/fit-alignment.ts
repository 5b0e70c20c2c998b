import { CornerfitError, invalidOption, shown } from "../errors.js";
import type { Element } from "../kernel/elements.js";
import type { PointColumns } from "../kernel/line.js";
import { fitOutline } from "../kernel/outline.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { type Point, RADIANS, toColumns } from "./points.js";

export interface AlignmentOptions {
  /** Neither the polyline nor the elements stray from the other by more. It is in the points' own unit. */
  tolerance: number;
  /** Whether elements may be clothoids, which makes for fewer. Default false. */
  spirals?: boolean;
  /** Elements meet at an angle only at a vertex that turns by this many degrees or more. Default 30. */
  cornerAngle?: number;
}

export interface FittedAlignment {
  elements: Element[];
  /** Neither strays from the other by more than this, which is at most the tolerance. */
  maxError: number;
}

const OPTIONS: OptionNames<AlignmentOptions> = { tolerance: true, spirals: true, cornerAngle: true };
/** As a share of the largest coordinate. Rounding would take up too much of a finer tolerance. */
const FINEST = 1e-11;

function largestCoordinate({ x, y }: PointColumns): number {
  let largest = 0;
  for (let i = 0; i < x.length; i++) {
    if (!Number.isFinite(x[i]) || !Number.isFinite(y[i])) {
      const got = `x ${shown(x[i])} and y ${shown(y[i])}`;
      throw new CornerfitError("non-finite", `The point at index ${i} must be finite numbers, got ${got}.`);
    }
    largest = Math.max(largest, Math.abs(x[i]), Math.abs(y[i]));
  }
  return largest;
}

/** Turns a polyline, in any unit, into few lines and arcs that keep within a tolerance of it. Heights are not used. */
export function fitAlignment(points: readonly Point[] | PointColumns, options: AlignmentOptions): FittedAlignment {
  const line = toColumns(points);
  checkOptionNames(options ?? {}, OPTIONS);
  const { tolerance = Number.NaN, spirals = false, cornerAngle = 30 } = options ?? {};
  if (!(Number.isFinite(tolerance) && tolerance > 0))
    throw invalidOption("tolerance", "a length above 0", options?.tolerance);
  if (typeof spirals !== "boolean") throw invalidOption("spirals", "true or false", spirals);
  if (!(typeof cornerAngle === "number" && cornerAngle >= 0 && cornerAngle <= 180))
    throw invalidOption("cornerAngle", "from 0 to 180 degrees", cornerAngle);
  const count = line.x.length;
  if (count < 2) throw new CornerfitError("too-few-points", `An alignment needs at least 2 points, got ${count}.`);
  const finest = FINEST * largestCoordinate(line);
  if (tolerance < finest) throw invalidOption("tolerance", `${finest.toPrecision(2)} or more at this scale`, tolerance);
  const fitted = fitOutline(line, { tolerance, spirals, cornerAngle: cornerAngle * RADIANS });
  if (fitted.elements.length > 0) return fitted;
  throw new CornerfitError("too-few-points", `All ${count} points lie in one place.`);
}
