// A sim's frame. Many have y up; read as a plan, their line is the road's side view, whose bends are crests and dips.

import { CornerfitError } from "../errors.js";
import { option, say } from "../messages/phrase.js";

export const OWN_AXES = "x,y,z";

interface Place {
  x: Float64Array;
  y: Float64Array;
  z?: Float64Array;
}

/** The columns as east, north and up. `axes` has been checked, and is like "x,-z,y". */
export function inAxes(place: Place, axes: string, isInDegrees: boolean): Place {
  if (axes === OWN_AXES) return place;
  if (isInDegrees)
    throw new CornerfitError("invalid-option", say`${option("axes")} is for metres, and this file is in degrees.`);
  const [x, y, z] = axes.split(",").map((axis) => {
    const values = place[axis.at(-1) as keyof Place];
    return axis.startsWith("-") ? values?.map((value) => 0 - value) : values;
  });
  if (x && y && !(x.some(Number.isNaN) || y.some(Number.isNaN))) return { x, y, z };
  throw new CornerfitError("invalid-option", say`${option("axes", axes)} needs a z for every point.`);
}

/** No road climbs this steeply on average. */
const STEEPEST_GRADE = 0.2;

/** The mean grade of a line if `up` is its height, judged from a few of its points. */
function meanGrade(up: Float64Array, across: Float64Array, along: Float64Array): number {
  const stride = 1 + (up.length >> 6);
  let rise = 0;
  let run = 0;
  for (let i = stride; i < up.length; i += stride) {
    const climb = up[i] - up[i - stride];
    const step = Math.sqrt((across[i] - across[i - stride]) ** 2 + (along[i] - along[i - stride]) ** 2);
    if (Number.isNaN(climb + step)) continue;
    rise += Math.abs(climb);
    run += step;
  }
  return rise / run;
}

/** Refuses a line whose height is plainly not z, since no one can tell from the points whether its frame is mirrored. */
export function checkHeightAxis({ x, y, z }: Place): void {
  const grade = z ? meanGrade(z, x, y) : 0;
  if (!z || !(grade > STEEPEST_GRADE)) return;
  const [ifX, ifY] = [meanGrade(x, y, z), meanGrade(y, x, z)];
  if (!(Math.min(ifX, ifY) < grade / 2)) return;
  const [up, rightHanded, leftHanded] = ifY <= ifX ? ["y", "x,-z,y", "x,z,y"] : ["x", "y,z,x", "z,y,x"];
  const frames = say`${option("axes", rightHanded)} for a right-handed frame, ${option("axes", leftHanded)} for a left-handed one`;
  const remedy = say`Give east, north and up: ${frames}, or ${option("axes", OWN_AXES)} if z is up`;
  const check = "Then check a corner that you know, as the wrong one swaps left and right";
  throw new CornerfitError("ambiguous-input", say`The height seems to be ${up}, not z. ${remedy}. ${check}.`);
}
