// Where a car begins to brake for a corner.

import { indexIn } from "../../road/nearest.js";
import type { Stretch } from "../../road/stretch.js";
import type { Pace } from "../pace.js";

/** In m/s: a smaller fall is no braking, and the speed has peaked once it is this much lower again. */
const FALL = { least: 1, turn: 2.5 };
/** The braking is followed back from where these shares of the fall were done, as a measured peak is rounded. */
const FOLLOWED = [0.15, 0.5];

/** The slowest fix of a stretch of the pace's own road. */
export function slowestIn({ along, speed }: Pace, { start, end }: Stretch): number {
  let slowest = Math.round(indexIn(along, start));
  for (let i = slowest; along[i] <= end; i++) if (speed[i] < speed[slowest]) slowest = i;
  return slowest;
}

/** The metres at which the speed starts its fall to that at fix `slowest`, from no earlier than fix `earliest`. */
export function brakingPlace({ along, speed }: Pace, slowest: number, earliest: number): number | undefined {
  let peak = slowest;
  for (let i = slowest - 1; i >= earliest && speed[i] > speed[peak] - FALL.turn; i--)
    if (speed[i] > speed[peak]) peak = i;
  if (!(speed[peak] - speed[slowest] >= FALL.least)) return undefined;
  // Under even braking, the square of the speed falls in a straight line over distance.
  const [top, bottom] = [speed[peak] ** 2, speed[slowest] ** 2];
  const [early, late] = FOLLOWED.map((share) => {
    const level = top - share * (top - bottom);
    let i = slowest;
    while (speed[i - 1] ** 2 < level) i--;
    return along[i] - ((along[i] - along[i - 1]) * (level - speed[i] ** 2)) / (speed[i - 1] ** 2 - speed[i] ** 2);
  });
  return Math.max(along[peak], early - ((late - early) * FOLLOWED[0]) / (FOLLOWED[1] - FOLLOWED[0]));
}
