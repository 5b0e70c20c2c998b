// `fitAlignment` for a line of a file: in the file's own unit, with its name, and with places on the earth.

import { asDriveline, type PlainLine } from "../driveline/forms.js";
import type { Grid } from "../driveline/grid.js";
import { invalidOption } from "../errors.js";
import { angleOf, poseOn } from "../geometry/elements.js";
import { type AlignmentOptions, fitAlignment } from "../geometry/fit-alignment.js";
import type { Element } from "../kernel/elements.js";
import type { Warning } from "../messages/warnings.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import type { AlignmentElement } from "../road/curves/types.js";
import type { Station } from "../road/model.js";
import { polylineOf, startingWith, stationFinder } from "./polyline.js";

export interface PolylineOptions extends AlignmentOptions {
  /** Follow the line from its end to its start. */
  reverse?: boolean;
}

const POLYLINE_OPTIONS: OptionNames<PolylineOptions> = {
  tolerance: true,
  spirals: true,
  cornerAngle: true,
  reverse: true,
};

/** Lengths are in the unit of `grid`, in metres for a line in degrees, and else in that of the points. */
export interface FittedPolyline {
  name: string;
  id?: string;
  properties?: Readonly<Record<string, unknown>>;
  grid?: Grid;
  /** Along the polyline. So are the stations' distances, which on a closed line count from the first element. */
  length: number;
  tolerance: number;
  /** Neither the polyline nor the elements stray from the other by more. */
  maxError: number;
  /** Each ends where the next starts, in the same heading except at a corner. */
  elements: AlignmentElement[];
  end: Station;
  warnings: Warning[];
}

function checkPolylineOptions(options: PolylineOptions): void {
  checkOptionNames(options ?? {}, POLYLINE_OPTIONS);
  const { reverse = false } = options ?? {};
  if (typeof reverse !== "boolean") throw invalidOption("reverse", "true or false", reverse);
}

/** Fits a line as it stands, uncleaned, with few elements that keep within a tolerance of it. */
export function fitPolyline(line: PlainLine, options: PolylineOptions): FittedPolyline {
  checkPolylineOptions(options);
  const { reverse, ...fitting } = options ?? {};
  const given = asDriveline(line);
  const polyline = polylineOf(given, reverse);
  const { elements, maxError } = fitAlignment({ x: polyline.x, y: polyline.y }, fitting);
  const { tolerance } = fitting;
  const length = polyline.along[polyline.along.length - 1];
  const stationOf = stationFinder(startingWith(polyline, elements[0], tolerance), length, tolerance);
  // Beside an element the polyline is no shorter than this, even if it keeps to the inside.
  const leastStepOf = (element: Element): number => element.length - tolerance * (2 + Math.abs(angleOf(element)));
  const starts = elements.map(({ start }, i) => stationOf(start, i > 0 ? leastStepOf(elements[i - 1]) : 0));
  const last = elements[elements.length - 1];
  const end = { ...stationOf(poseOn(last, last.length), Infinity), distance: length };
  const { name = "", id, properties, grid, warnings = [] } = given;
  return {
    name,
    ...(id !== undefined && { id }),
    ...(properties && { properties }),
    ...(grid && { grid }),
    length,
    tolerance,
    maxError,
    elements: elements.map(({ type, start, ...shape }, i) => ({
      type,
      start: starts[i],
      endDistance: (starts[i + 1] ?? end).distance,
      ...shape,
    })),
    end,
    warnings: [...warnings],
  };
}
