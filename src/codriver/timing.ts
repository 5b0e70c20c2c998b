// When the next call is due.

import type { CallTiming } from "./options.js";
import type { Forecast, Pace } from "./pace.js";
import type { Script } from "./script.js";

/** A call that follows another may lose this share of its lead before the first is brought forward for it. */
const YIELDS = 0.2;
/** Seconds by which a call may be brought forward. A driver cannot keep more corners in mind. */
const MOST_EARLY = 4;
const MOST_LINKED = 8;

export const secondsToSay = (words: number, rate: number): number => (60 * words) / rate;

/** Seconds until the next call must begin, so that it and those after it are over in time. Infinity beyond `horizon`. */
export function secondsUntilDue(
  script: Script,
  pace: Pace,
  car: Forecast,
  { lead, rate }: Required<CallTiming>,
  horizon: number,
): number {
  let [due, earliest, talk] = [Infinity, -Infinity, 0];
  for (let ahead = 0; ahead < MOST_LINKED && due > 0; ahead++) {
    const cue = script.peek(ahead);
    if (!cue) break;
    talk += secondsToSay(cue.words, rate);
    const far = talk + lead + horizon + MOST_EARLY;
    pace.driveOn(car, cue.start, far);
    if (car.seconds >= far) break;
    if (ahead === 0) earliest = car.seconds - talk - lead - MOST_EARLY;
    due = Math.min(due, car.seconds - talk - (ahead === 0 ? lead : (1 - YIELDS) * lead));
  }
  return Math.max(due, earliest);
}
