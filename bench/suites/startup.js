import { checkout, startTimes } from "../checkout.js";
import { RUNS, rangeOf } from "../timing.js";

export default function startup() {
  const { starts } = checkout();
  const runs = Array.from({ length: RUNS }, () => startTimes(Object.values(starts), 8));
  const rows = Object.keys(starts).map((work, i) => ({
    work,
    "ms beyond Node's start": rangeOf(runs.map(({ beyond }) => beyond[i])),
    "Node's start, ms": rangeOf(runs.map(({ bare }) => bare)),
  }));
  return [{ title: "A new process (wall time, the best of 8 in each run)", rows }];
}
