// At speed a stray fix need not lie far off the line. The clock shows it all the same: no car could have got there.
import { distance, type RecordedLine, range, withoutPoints } from "../line.js";

/** In m/s²: more than any car on tyres can brake, turn or gain speed with. */
const HARDEST = 12;
/** In seconds. Between sparser fixes a car can go anywhere. */
const LONGEST_INTERVAL = 3;
/** Every choice of fixes to drop is tried among at most this many suspects in a row. */
const MOST_SUSPECTS = 8;
/** Dropping a fix costs as much as driving at this share of the limit, squared. */
const DROP_COST = 2;
/** A leap is this many times as long as a step beside it. */
const LEAP_STEPS = 8;

type TimedLine = RecordedLine & { time: ArrayLike<number> };

/** The fixes at either end of a step that is more than `least` metres longer than the pace around it allows. */
function suspectsOf(line: TimedLine, least: number): number[] {
  const { time } = line;
  const speeds = new Array<number>(time.length - 1);
  for (let i = 0; i < speeds.length; i++) speeds[i] = distance(line, i, i + 1) / (time[i + 1] - time[i]);
  const suspects: number[] = [];
  for (let i = 0; i < speeds.length; i++) {
    const seconds = time[i + 1] - time[i];
    const margin = (least + (HARDEST / 4) * seconds * seconds) / seconds;
    const slower = Math.min(speeds[Math.max(0, i - 2)], speeds[Math.min(speeds.length - 1, i + 2)]);
    if (!(seconds > 0 && seconds <= LONGEST_INTERVAL && speeds[i] > slower + margin)) continue;
    const around = speeds.slice(Math.max(0, i - 4), i + 5).sort((a, b) => a - b);
    if (speeds[i] > around[(around.length - 1) >> 1] + margin)
      suspects.push(...(suspects.at(-1) === i ? [i + 1] : [i, i + 1]));
  }
  return suspects;
}

/** How hard a car must be driven through these fixes, as a sum of squared shares of the limit. */
function strainOf({ x, y, time }: TimedLine, fixes: readonly number[], least: number): number {
  let strain = 0;
  for (let k = 2; k < fixes.length; k++) {
    const [a, i, b] = [fixes[k - 2], fixes[k - 1], fixes[k]];
    const share = (time[i] - time[a]) / (time[b] - time[a]);
    const off = Math.hypot(x[a] + share * (x[b] - x[a]) - x[i], y[a] + share * (y[b] - y[a]) - y[i]);
    const limit =
      least / 2 + (HARDEST / 2) * Math.min(LONGEST_INTERVAL, Math.abs((time[i] - time[a]) * (time[b] - time[i])));
    strain += (off / limit) ** 2 || 0;
  }
  return strain;
}

/** Of the suspects from `first` to `last`, those without which the drive is likeliest. */
function strays(line: TimedLine, first: number, last: number, least: number): number[] {
  const around = range(Math.max(0, first - 2), Math.min(line.x.length - 1, last + 2));
  let best = { cost: Infinity, dropped: [] as number[] };
  for (let choice = 0; choice < 1 << (last + 1 - first); choice++) {
    const dropped = range(first, last).filter((i) => choice & (1 << (i - first)));
    const cost =
      DROP_COST * dropped.length +
      strainOf(
        line,
        around.filter((i) => !dropped.includes(i)),
        least,
      );
    if (cost < best.cost) best = { cost, dropped };
  }
  // No fix is to blame where the line leaps and stays away, as when a sim resets its car.
  const kept = around.filter((i) => !best.dropped.includes(i));
  const stepsOf = (fixes: number[]): number[] => fixes.slice(1).map((fix, k) => distance(line, fixes[k], fix));
  const isLeap = Math.max(...stepsOf(kept)) >= Math.max(...stepsOf(around), LEAP_STEPS * Math.min(...stepsOf(kept)));
  return isLeap ? [] : best.dropped;
}

/** The line without the fixes that lurch by more than `least` metres. */
export function withoutLurches(line: RecordedLine, least: number): RecordedLine {
  if (!line.time || line.x.length < 6) return line;
  const suspects = suspectsOf(line as TimedLine, least);
  const dropped = new Set<number>();
  for (let from = 0, to = 0; from < suspects.length; from = ++to) {
    while (suspects[to + 1] <= suspects[to] + 2) to++;
    if (suspects[to] - suspects[from] >= MOST_SUSPECTS) continue;
    for (const fix of strays(line as TimedLine, suspects[from], suspects[to], least)) dropped.add(fix);
  }
  return withoutPoints(line, dropped);
}
