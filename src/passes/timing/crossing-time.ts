// When a car crossed a gate, and how sure that is.

import { median } from "../../geometry/median.js";
import { clamp } from "../../road/stretch.js";
import type { Mark } from "../../road/timing/cut.js";
import { type Clock, speedBeside, stepAt, timeOnStep } from "./clock.js";

/** A mark, or any other place, in its clock's metres. */
export interface Spot extends Partial<Pick<Mark, "aside" | "hidden" | "accuracy">> {
  metres: number;
}

export interface Moment {
  time: number;
  /** Where no fixes lie around the gate: for how many seconds, and by how many the time may be off. */
  estimate?: { missing: number; error: number };
  /** The error in metres that the logger reports there, if that is too much to time by. */
  poor?: number;
  isStanding?: boolean;
}

/** Another lap or run at the same gate. */
export interface Witness {
  clock: Clock;
  metres: number;
}

/** In seconds. Fixes that lie further apart are missing between. */
const LONGEST_INTERVAL = 1.5;
/** In seconds. With no fix at all on one side of a gate, more than this is an estimate. */
const LONGEST_UNSEEN = 0.5;
/** In metres. */
const POOR_ACCURACY = 20;
/** Seconds of error: for each squared second of a gap that only speeds bridge, and each second of one that other laps do. */
const GAP_ERROR = { alone: 0.02, witnessed: 0.015 };
const MOST_WITNESSES = 8;
/** Rows were filled in if their steps differ by under so many metres, and the pace jumps by so many m/s at both ends. */
const FILLED = { metres: 0.025, jump: 0.8 };

/** The true fixes on either side of a step, which lie further off where a gap was filled with a straight line. */
function fixesBeside({ x, y, time }: Clock, step: number): [number, number] {
  const bendAt = (i: number): number => {
    const ratio = (time[i + 1] - time[i]) / (time[i] - time[i - 1]);
    return Math.hypot(x[i + 1] - x[i] - ratio * (x[i] - x[i - 1]), y[i + 1] - y[i] - ratio * (y[i] - y[i - 1]));
  };
  let [from, to] = [step, step + 1];
  while (bendAt(from) < FILLED.metres) from--;
  while (bendAt(to) < FILLED.metres) to++;
  const jumpsAt = (i: number): boolean =>
    bendAt(i) > Math.max(2 * FILLED.metres, FILLED.jump * (time[i + 1] - time[i]));
  const isFilled = time[to] - time[from] > LONGEST_INTERVAL && (jumpsAt(from) || jumpsAt(to));
  // A line that is computed is as even outside.
  const isRough = [
    [from - 1, from - 2],
    [to + 1, to + 2],
  ].every((side) => side.some((i) => bendAt(i) >= FILLED.metres));
  return isFilled && isRough ? [from, to] : [step, step + 1];
}

interface Gap {
  seconds: number;
  /** Metres of road on either side of the gate, and the speeds at the two ends. */
  before: number;
  after: number;
  speeds: number[];
}

/** The share of a gap's time that went by before the gate, if the speed changed evenly. */
function bySpeeds({ seconds, before, after, speeds }: Gap): { share: number; error: number } {
  const mean = (before + after) / seconds;
  const [entry, exit] = speeds.map((speed) => (speed >= 0 ? speed / mean : 1));
  const part = before / (before + after);
  const reached = (t: number): number => t * t * (3 - 2 * t) + t * (1 - t) * (entry * (1 - t) - exit * t);
  let share = part;
  for (let round = 0; round < 20; round++) share = clamp(share + 0.7 * (part - reached(share)), 0, 1);
  const surprise = Math.abs(1 - (entry + exit) / 2) * seconds;
  return { share, error: 4 * part * (1 - part) * (GAP_ERROR.alone * seconds ** 2 + surprise / 2) };
}

/** The same share as other laps drove it. Time that their pace does not explain was lost on one side or the other. */
function byWitnesses(gap: Gap, witnesses: readonly Witness[]): { share: number; error: number } | undefined {
  const told = witnesses.flatMap(({ clock, metres }) => {
    const places = [metres - gap.before, metres, metres + gap.after];
    const steps = places.map((place) => stepAt(clock, place));
    const isSeen = steps.every((step, i) => {
      const [from, to] = fixesBeside(clock, step);
      return (
        clock.time[to] - clock.time[from] <= LONGEST_INTERVAL &&
        (places[i] - clock.reached[from]) * (places[i] - clock.reached[to]) <= 0
      );
    });
    if (!isSeen) return [];
    const [start, gate, end] = places.map((place, i) => timeOnStep(clock, steps[i], place));
    const theirs = speedBeside(clock, steps[0], -1) + speedBeside(clock, steps[2] + 1, 1);
    const pace = theirs / (gap.speeds[0] + gap.speeds[1]) || 1;
    const surprise = Math.min(...[1, pace].map((scale) => Math.abs(gap.seconds - scale * (end - start))));
    return { share: (gate - start) / (end - start), surprise };
  });
  if (told.length === 0) return undefined;
  const alike = told.sort((a, b) => a.surprise - b.surprise).slice(0, Math.ceil(told.length / 2));
  const share = median(alike.map((each) => each.share));
  const spread = gap.seconds * Math.max(...alike.map((each) => Math.abs(each.share - share)));
  return { share, error: GAP_ERROR.witnessed * gap.seconds + alike[0].surprise + spread };
}

/** A recording that begins just after the gate, or ends just before it. */
function beyond(clock: Clock, fix: number, side: number, metres: number): Moment {
  const seconds = (metres - clock.along[fix]) / speedBeside(clock, fix, -side);
  const missing = side * seconds;
  if (!(missing >= 0 && missing < 60)) return { time: clock.time[fix], estimate: { missing: 0, error: Infinity } };
  const isUsual = missing <= Math.min(LONGEST_UNSEEN, 1.5 * Math.abs(clock.time[fix] - clock.time[fix - side]));
  return { time: clock.time[fix] + seconds, ...(!isUsual && { estimate: { missing, error: 0.15 * missing ** 2 } }) };
}

export function momentOn(clock: Clock, step: number, { metres, hidden }: Spot, witnesses: readonly Witness[]): Moment {
  const { along, time } = clock;
  const [from, to] = fixesBeside(clock, step);
  const seconds = time[to] - time[from];
  if (seconds <= LONGEST_INTERVAL) return { time: timeOnStep(clock, step, metres) };
  const speeds = [speedBeside(clock, from, -1), speedBeside(clock, to, 1)];
  const gap = { seconds, before: metres - along[from], after: along[to] - metres, speeds, ...hidden };
  const [alone, witnessed] = [bySpeeds(gap), byWitnesses(gap, witnesses.slice(0, MOST_WITNESSES))];
  const { share, error } = witnessed && !(alone.error < witnessed.error) ? witnessed : alone;
  return { time: time[from] + (share || 0) * seconds, estimate: { missing: seconds, error } };
}

export const judged = (moment: Moment, { accuracy = 0 }: Spot): Moment =>
  accuracy > POOR_ACCURACY ? { ...moment, poor: accuracy } : moment;

/** `within` is the part of the clock that speaks for the spot: beyond it the logger was off. */
export function crossingTime(
  clock: Clock,
  spot: Spot,
  [first, last]: readonly [number, number],
  witnesses: readonly Witness[] = [],
): Moment {
  const { along, reached } = clock;
  if (spot.metres <= along[first]) return judged(beyond(clock, first, -1, spot.metres), spot);
  if (spot.metres >= reached[last]) return judged(beyond(clock, last, 1, spot.metres), spot);
  return judged(momentOn(clock, stepAt(clock, spot.metres), spot, witnesses), spot);
}
