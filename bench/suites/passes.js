import { comparePasses, mergeRoads } from "cornerfit";
import { randomStage, seededRandom, syntheticRoad } from "../synthetic.js";
import { rounded } from "../timing.js";

const ROUNDS = 4;
const SPACING = 4;
const HALF_LAP = [{ length: 600 }, { radius: 60, degrees: 90 }, { length: 250 }, { radius: 25, degrees: 90 }];

/** At 20 m/s, and by default at 5 Hz. */
function logOf(pieces, seed, spacing = SPACING) {
  const { x, y } = syntheticRoad(pieces, { spacing, noise: 0.1, seed });
  return { x, y, time: x.map((_, i) => (i * spacing) / 20) };
}

const lapsOf = (count, spacing) => [logOf(Array.from({ length: 2 * count }, () => HALF_LAP).flat(), 1, spacing)];
const passesOf = (corners) => [1, 2, 3].map((seed) => logOf(randomStage(seededRandom(1), corners), seed));

function cpuMilliseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The small input is run ten times, so that both sides meet as much garbage collection. */
function growth(job, run, small, large) {
  let [least, most] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    least = Math.min(least, cpuMilliseconds(() => Array.from({ length: 10 }, () => run(small))) / 10);
    most = Math.min(
      most,
      cpuMilliseconds(() => run(large)),
    );
  }
  return { job, ms: rounded(least), "ms, ten times": rounded(most), ratio: rounded(most / least), "at most": 12 };
}

export default function passes() {
  const [few, many] = [lapsOf(5), lapsOf(50)];
  const rows = [
    growth("mergeRoads, 5 laps of 2 km", mergeRoads, few, many),
    growth("comparePasses, 5 laps of 2 km", comparePasses, few, many),
    growth("comparePasses, 18 minutes at 25 Hz", comparePasses, lapsOf(11, 0.8), lapsOf(110, 0.8)),
    growth("mergeRoads, 3 passes of 30 corners", mergeRoads, passesOf(30), passesOf(300)),
  ];
  return [{ title: "How much longer ten times the laps, or the road, takes", rows }];
}
