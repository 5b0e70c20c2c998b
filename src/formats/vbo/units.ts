// Racelogic gives positions as minutes of arc with west positive. Some other writers give degrees, and none says which.
import { METRES_PER_DEGREE } from "../../driveline/projection.js";
import { RADIANS } from "../../geometry/points.js";
import { warning } from "../../messages/warnings.js";
import { KILOMETRES_AN_HOUR } from "../motion.js";
import type { Recording } from "../recording.js";

/** The file's `lat` and `long` are divided by these. */
export interface Divisors {
  north: number;
  east: number;
}

const MINUTES: Divisors = { north: 60, east: -60 };

/** For a recording that holds the file's own numbers. It may gain a warning. */
export function divisorsOf({ x, y, time, speed, course, warnings }: Recording): Divisors {
  if (y.some((north, i) => Math.abs(north) > 90 || Math.abs(x[i]) > 180)) return MINUTES;
  // As minutes, the rest would lie at sea near 0,0. Only a sim's line does, and then its speeds show it.
  let [asDegrees, driven, eastwards] = [0, 0, 0];
  for (let i = 1; i < x.length; i++) {
    const metres = speed[i] * KILOMETRES_AN_HOUR * (time[i] - time[i - 1]);
    if (metres > 0) {
      driven += metres;
      asDegrees += METRES_PER_DEGREE * Math.hypot((x[i] - x[i - 1]) * Math.cos(y[i] * RADIANS), y[i] - y[i - 1]);
    }
    eastwards += (x[i] - x[i - 1]) * Math.sin(course[i] * RADIANS) || 0;
  }
  if (asDegrees > Math.sqrt(MINUTES.north) * driven) return MINUTES;
  // The wrong sign would turn every left into a right, so the headings decide.
  if (eastwards === 0) warnings.push(warning("assumed-east", {}));
  return { north: 1, east: eastwards < 0 ? -1 : 1 };
}
