// The one repair of a logger's clock, which lap times and speeds both rest on.

/** In seconds. A clock that goes back by less only stutters, and no step of a lap takes longer. */
const JUMP = { back: 0.5, ahead: 3600 };
/** A clock goes on if it gains this share of its last step. At 1 Hz, one that was put back 2 s gains nothing. */
const LEAST_ADVANCE = 0.25;

const isJump = (interval: number): boolean => interval < -JUMP.back || interval > JUMP.ahead;

/** Whether a step of so many seconds needs no mending. */
export const isSoundStep = (interval: number): boolean => interval > 0 && !isJump(interval);

/** Times in the order recorded, made to go on across each jump. A false or repeated one becomes NaN. `jumps` are indices. */
export function mendedTimes(given: Float64Array): { time: Float64Array; jumps: number[] } {
  const time = new Float64Array(given.length).fill(Number.NaN);
  const jumps: number[] = [];
  let [shift, latest, usual] = [0, Number.NaN, Number.NaN];
  for (let i = 0; i < given.length; i++) {
    if (!Number.isFinite(given[i])) continue;
    const interval = given[i] + shift - latest;
    // One false time is no jump: the next goes on from the one before it.
    const across = given[i + 1] + shift - latest;
    const isAlone = !isJump(across) && !(across < LEAST_ADVANCE * usual);
    if (isAlone && (isJump(interval) || across - interval < -JUMP.back)) continue;
    if (isJump(interval)) {
      shift += (usual || JUMP.back) - interval;
      jumps.push(i);
    } else if (interval <= 0) continue;
    time[i] = given[i] + shift;
    usual = time[i] - latest;
    latest = time[i];
  }
  return { time, jumps };
}
