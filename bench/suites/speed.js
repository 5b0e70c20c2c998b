import { FIT_METHODS, fitCircle, fitCircles, toBatch } from "cornerfit";
import { randomArc, seededRandom } from "../synthetic.js";
import { race, rounded } from "../timing.js";

const SIZES = [3, 10, 32, 100, 1000, 10_000, 100_000];
const POINTS_PER_BATCH = 100_000;
const MOST_FITS = 2000;

function timesOf(run, fits) {
  const contenders = Object.fromEntries(FIT_METHODS.map((method) => [method, () => run({ method })]));
  const times = race(contenders, { milliseconds: 10, isBestCase: true });
  return Object.fromEntries(FIT_METHODS.map((method) => [method, rounded(times[method] / fits / 1000)]));
}

export default function speed() {
  const random = seededRandom(1);
  const batched = SIZES.map((points) => {
    const fits = Math.min(MOST_FITS, Math.floor(POINTS_PER_BATCH / points));
    const batch = toBatch(Array.from({ length: fits }, () => randomArc(random, points)));
    return { points, ...timesOf((options) => fitCircles(batch, options), fits) };
  });
  const arc = randomArc(random, 32);
  const single = { points: arc.length, ...timesOf((options) => fitCircle(arc, options), 1) };
  return [
    { title: "fitCircles, µs per fit, best case", rows: batched },
    { title: "fitCircle on a list of points, µs per call, best case", rows: [single] },
  ];
}
