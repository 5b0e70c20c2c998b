import { createCodriver, createNotes } from "cornerfit";
import { loadTracks } from "cornerfit/node";
import { DEVICES, driven, fixesOf, fixesOfLog, moved, replayTo, scoreOf } from "../drives.js";
import { dataPath, hasRealData, missionPath, NO_REAL_DATA, stageNames } from "../real-data.js";
import { race, rounded } from "../timing.js";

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

async function cost() {
  const route = await lineOf(dataPath("tracks/swiss-passes-planned.gpx"));
  const whole = createNotes(route);
  const head = Array.from({ length: 1000 }, (_, i) => whole.road.at(5 * i));
  const stages = { "5 km": createNotes(head.map(({ x, y }) => ({ x, y }))), "420 km": whole };
  return Object.entries(DEVICES).map(([feed, device]) => {
    const fixes = fixesOf(whole.road, driven(whole.road, { to: 4900 }), device);
    const run = (notes) => () => {
      const codriver = createCodriver(notes);
      for (const fix of fixes) codriver.update(fix);
    };
    const times = race({ short: run(stages["5 km"]), long: run(stages["420 km"]) }, { milliseconds: 20 });
    const [short, long] = [times.short, times.long].map((time) => rounded(time / fixes.length / 1000, 2));
    return { feed, "µs a fix, 5 km": short, "µs a fix, 420 km": long, ratio: rounded(times.long / times.short, 2) };
  });
}

export default async function codriver() {
  if (!hasRealData) return [{ title, skipped: NO_REAL_DATA }];
  return [
    { title, rows: [...(await simulated()), await real()] },
    { title: "The cost of a fix, on a short road and a long one", rows: await cost() },
  ];
}
