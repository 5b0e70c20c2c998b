import { fitCircles } from "cornerfit";
import { trialMaker } from "../build/src/geometry/benchmark-trials.js";

/** For the radius and the centre's x, the share of a benchmark case's intervals that hold the truth. */
export function coverage(setting, options, count) {
  const { batch, centerX } = trialMaker({ outliers: 0, ...setting }, 1)(count);
  const { intervals } = fitCircles(batch, { uncertainty: true, ...options }).uncertainty;
  const share = ({ low, high }, truthOf) =>
    low.filter((end, i) => end <= truthOf(i) && truthOf(i) <= high[i]).length / count;
  return { radius: share(intervals.radius, () => 1), centerX: share(intervals.centerX, (i) => centerX[i]) };
}
