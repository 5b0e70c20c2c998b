// Scores generated notes against the stage authors' own, in process, with the scorer that lies beside the real data.
import { pathToFileURL } from "node:url";
import { toTrack } from "../build/src/index.js";
import { analyzeRoad } from "../build/src/notes/analyze.js";
import { roadOf } from "../build/src/road/create.js";
import { TUNING } from "../build/src/road/tuning.js";
import { dataPath } from "./real-data.js";

const { agreement, loadStages, located, phoneLog, plannedRoute } = await import(
  pathToFileURL(dataPath("../tools/agreement.mjs"))
);

export const INPUTS = ["recce", "phone", "planned"];
/** The scorer's phone log has seed 1. Fitting uses others, so that it cannot learn that log's noise. */
const FITTING_SEEDS = [2, 3, 4];

const familyOf = ({ name }) => name.split("-")[0];
const columnsOf = (points) =>
  Object.fromEntries(Object.keys(points[0]).map((name) => [name, Float64Array.from(points, (point) => point[name])]));
const recording = (stage, points) => ({ stage, line: columnsOf(points), shifts: new Map() });

const stages = loadStages(dataPath("stages"));
export const ROADS = [...new Set(stages.map(familyOf))];

const RECORDINGS = {
  recce: stages.map((stage) => recording(stage, stage.points)),
  phone: stages.map((stage) => recording(stage, phoneLog(stage))),
  planned: stages.map((stage) => recording(stage, plannedRoute(stage))),
  fittingPhone: stages.flatMap((stage) => FITTING_SEEDS.map((seed) => recording(stage, phoneLog(stage, seed)))),
};

/** Placing a note on the stage is the slow part, and hardly depends on the tuning, so each 10 m is placed once. */
function locatedQuickly({ stage, shifts }, notes) {
  const place = (station, structured) => {
    const key = Math.round(station.distance / 10);
    if (!shifts.has(key)) {
      shifts.set(key, located(stage, [{ start: station, end: station, structured }])[0].start - station.distance);
    }
    return { distance: station.distance + shifts.get(key) };
  };
  const placed = notes.map(({ start, end, structured }) => ({
    start: place(start, structured),
    end: place(end, structured),
    structured,
  }));
  return located({ points: [], stations: [] }, placed);
}

/** `[stage, notes]` for each stage on `roads`. With `exact`, inputs and placing are the scorer's own. */
export function runsOf(input, roads, tuning = TUNING, { exact = false } = {}) {
  return RECORDINGS[input === "phone" && !exact ? "fittingPhone" : input]
    .filter(({ stage }) => roads.includes(familyOf(stage)))
    .map((recorded) => {
      const { pacenotes } = toTrack(analyzeRoad(roadOf(recorded.line, {}, tuning), {}));
      return [recorded.stage, exact ? located(recorded.stage, pacenotes) : locatedQuickly(recorded, pacenotes)];
    });
}

export function figuresOf(runs, digits = 12) {
  return Object.fromEntries(
    Object.entries(agreement(runs)).map(([name, value]) => [name, Number(value.toFixed(digits))]),
  );
}
