import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { FIT_METHODS, fitCircles, measureCorners, toBatch } from "cornerfit";
import { randomArc, randomCorner, seededRandom } from "../synthetic.js";
import { race, rounded } from "../timing.js";

const SIZES = [100, 1000, 10_000, 100_000];
const POINTS_PER_BATCH = 400_000;

/** Every size has the same points in all, so that none is favoured by staying in the cache. */
function batchesOf(make) {
  return SIZES.map((points) => {
    const random = seededRandom(1);
    return toBatch(Array.from({ length: POINTS_PER_BATCH / points }, () => make(random, points)));
  });
}

function growth(job, batches, run) {
  const times = race(Object.fromEntries(SIZES.map((points, i) => [points, () => run(batches[i])])), {
    milliseconds: 10,
    isBestCase: true,
  });
  const steps = SIZES.slice(1).map((points) => [`to ${points}`, rounded((10 * times[points]) / times[points / 10])]);
  return { job, ...Object.fromEntries(steps), "at most": 12 };
}

function memoryRow(items) {
  const probe = fileURLToPath(new URL("../memory-probe.js", import.meta.url));
  return { items, "WASM kB": Number(execFileSync(process.execPath, [probe, String(items)])) / 1024 };
}

export default function scaling() {
  const [arcs, corners] = [batchesOf(randomArc), batchesOf(randomCorner)];
  const measuring = (options) => (batch) => measureCorners(batch, { fitThreshold: 0, ...options });
  const rows = [
    ...FIT_METHODS.map((method) => growth(`fitCircles, ${method}`, arcs, (batch) => fitCircles(batch, { method }))),
    growth("measureCorners", corners, measuring({})),
    growth("measureCorners, fast search", corners, measuring({ search: "fast" })),
    growth("measureCorners, fast search, taubin", corners, measuring({ search: "fast", method: "taubin" })),
  ];
  return [
    { title: "How many times longer an item takes with ten times the points", rows },
    {
      title: "WASM memory after fitting and measuring a batch of 32-point items",
      rows: [1e3, 1e4, 1e5, 1e6].map(memoryRow),
    },
  ];
}
