import { createCodriver, createNotes } from "cornerfit";
import { loadTracks } from "cornerfit/node";
import { DEVICES, driven, fixesOf, fixesOfLog, moved, replayTo, scoreOf } from "../drives.js";
import { dataPath, hasRealData, missionPath, NO_REAL_DATA, stageNames } from "../real-data.js";
import { rounded } from "../timing.js";

const title = "The co-driver's calls";
const lineOf = async (path) => (await loadTracks(path))[0];
const replay = (notes, fixes, options) => replayTo(createCodriver(notes, options), notes, fixes);
const shares = ({ notes, ...rest }) => ({
  notes,
  ...Object.fromEntries(Object.entries(rest).map(([name, share]) => [name, rounded(share)])),
});

async function simulated() {
  const stages = await Promise.all(stageNames.map(async (name) => createNotes(await lineOf(missionPath(name)))));
  const drives = stages.map(({ road }, i) => [
    ...moved(0, 0, 3),
    ...driven(road, { grip: 5 + (i % 5), top: 28 + 2 * i }),
  ]);
  return Object.entries(DEVICES).map(([feed, device]) => {
    const runs = stages.map((notes, i) => ({
      notes,
      ...replay(notes, fixesOf(notes.road, drives[i], device), { circuit: false }),
    }));
    return { feed, ...shares(scoreOf(runs)) };
  });
}

async function real() {
  const cars = await Promise.all([1, 2].map((car) => lineOf(dataPath(`passes/finland-car-${car}.csv`))));
  const runs = cars.map((car, i) => {
    const notes = createNotes(car);
    return { notes, ...replay(notes, fixesOfLog(cars[1 - i])) };
  });
  return { feed: "two rally cars, each to the other's notes", ...shares(scoreOf(runs)) };
}

/** Microseconds of CPU for each fix. */
function cpuTimeOf(notes, fixes) {
  const codrivers = Array.from({ length: Math.ceil(5000 / fixes.length) }, () => createCodriver(notes));
  const before = process.cpuUsage();
  for (const codriver of codrivers) for (const fix of fixes) codriver.update(fix);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / (codrivers.length * fixes.length);
}

async function cost() {
  const route = await lineOf(dataPath("tracks/swiss-passes-planned.gpx"));
  const whole = createNotes(route);
  const head = Array.from({ length: 1000 }, (_, i) => whole.road.at(5 * i));
  const stages = { "5 km": createNotes(head.map(({ x, y }) => ({ x, y }))), "420 km": whole };
  return Object.entries(DEVICES).map(([feed, device]) => {
    const fixes = fixesOf(whole.road, driven(whole.road, { to: 4900 }), device);
    const rounds = Array.from({ length: 12 }, () => Object.values(stages).map((notes) => cpuTimeOf(notes, fixes)));
    const [short, long] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])));
    return {
      feed,
      "µs a fix, 5 km": rounded(short, 2),
      "µs a fix, 420 km": rounded(long, 2),
      ratio: rounded(long / short, 2),
    };
  });
}

export default async function codriver() {
  if (!hasRealData) return [{ title, skipped: NO_REAL_DATA }];
  return [
    { title, rows: [...(await simulated()), await real()] },
    { title: "The cost of a fix, on a short road and a long one", rows: await cost() },
  ];
}
