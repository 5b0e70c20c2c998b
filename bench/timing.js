import { Bench } from "tinybench";

const ROUNDS = 7;
/** How often a whole job is run. */
export const RUNS = Number(process.env.CORNERFIT_RUNS ?? 5);

/**
 * Nanoseconds per call of each contender. They take turns over several rounds, so that a busy moment hits them
 * alike, and each figure is the median of its rounds' medians; or, with `isBestCase`, its quickest call of all.
 */
export function race(contenders, { milliseconds = 100, isBestCase = false } = {}) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const bench = new Bench({ time: milliseconds, iterations: 3, warmupTime: 20, warmupIterations: 1, throws: true });
    for (const [name, run] of Object.entries(contenders)) bench.add(name, run, { async: false });
    return bench.runSync().map((task) => task.result.latency[isBestCase ? "min" : "p50"] * 1e6);
  });
  const figure = (index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[isBestCase ? 0 : ROUNDS >> 1];
  return Object.fromEntries(Object.keys(contenders).map((name, index) => [name, figure(index)]));
}

/** The nanoseconds of the quickest call within about 100 ms, for taking turns with a program that times itself so. */
export function quickest(run) {
  const bench = new Bench({ time: 100, iterations: 2, warmup: false, throws: true }).add("", run, { async: false });
  return bench.runSync()[0].result.latency.min * 1e6;
}

/** The least and the greatest of some runs' figures, such as "1.2 to 1.4". */
export function rangeOf(values, digits = 2) {
  const [least, most] = [Math.min(...values), Math.max(...values)].map((value) => shownFigure(value, digits));
  return least === most ? least : `${least} to ${most}`;
}

export const shownFigure = (value, digits = 2) => value.toLocaleString("en", { maximumSignificantDigits: digits });

export const rounded = (value, digits = 3) => Number(value.toPrecision(digits));
