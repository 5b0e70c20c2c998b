// The parts of a multi-line may be the pieces of one line, or lines of their own, such as a road's two carriageways.
import { METRES_PER_DEGREE } from "../../driveline/projection.js";
import type { RawLine } from "../../driveline/raw-line.js";
import { RADIANS } from "../../geometry/points.js";

type Part = Pick<RawLine, "x" | "y" | "coordinates">;

/** A part that starts this near the end of the one before carries on from it, as after a stop. */
export const JOIN_METRES = 20;
/** A turn of more than 120° leads back. */
const LEAST_COSINE = -0.5;
/** A direction is taken over so many metres, as a logger wanders where it stops. */
const REACH = 20;

/** Whether a part without times starts near the end of the one before, and does not run back along it. */
export function carriesOn(part: Part, next: Part): boolean {
  const last = part.x.length - 1;
  const north = part.coordinates === "degrees" ? METRES_PER_DEGREE : 1;
  const east = part.coordinates === "degrees" ? north * Math.cos(part.y[last] * RADIANS) : 1;
  const away = ({ x, y }: Part, from: number, step: number): number[] => {
    let offset = [0, 0];
    for (let i = from + step; i >= 0 && i < x.length && Math.hypot(...offset) < REACH; i += step)
      offset = [(x[i] - x[from]) * east, (y[i] - y[from]) * north];
    return offset;
  };
  const across = next.x[0] - part.x[last];
  const jump = Math.hypot(
    (north > 1 ? across - 360 * Math.round(across / 360) : across) * east,
    (next.y[0] - part.y[last]) * north,
  );
  const [back, ahead] = [away(part, last, -1), away(next, 0, 1)];
  const cosine = -(back[0] * ahead[0] + back[1] * ahead[1]) / (Math.hypot(...back) * Math.hypot(...ahead));
  return jump <= JOIN_METRES && !(cosine < LEAST_COSINE);
}
