// One input of a merge: its road, and the cleaned fixes from which its passes are cut.

import { cleanLine } from "../driveline/clean/index.js";
import { distancesFrom, picked, type RecordedLine, range } from "../driveline/clean/line.js";
import { lapChanges, type StartLine, startLineCrossings } from "../driveline/clean/timing-line.js";
import type { Driveline, RoadOptions } from "../driveline/driveline.js";
import { asDriveline } from "../driveline/forms.js";
import { CornerfitError, within } from "../errors.js";
import { holdingLine } from "../kernel/line.js";
import { createRoad, type Line } from "../road/create.js";
import { valueAt } from "../road/nearest.js";
import { modelOf, Road, samplesOf } from "../road/road.js";
import { type Pace, paceOf } from "./pace.js";

export interface Log {
  name: string;
  road: Road;
  fixes: RecordedLine;
  /** Metres along `road` of each fix. */
  along: Float64Array;
  /** The scatter of the fixes, in metres. */
  noise: number;
  showsCrests: boolean;
  pace?: Pace;
  /** The times at which the recording crosses its timing line. */
  crossings: number[];
}

/** A drawn line has points only where it turns, so every so many samples of its road stand in for fixes. */
const DRAWN = { stride: 3, noise: 0.6 };

function sampledFixes(road: Road): Pick<Log, "fixes" | "along"> {
  const { count, x, y, z, lat, lon } = samplesOf(road);
  const kept = range(0, count - 1).filter((i) => i % DRAWN.stride === 0 || i === count - 1);
  const along = Float64Array.from(kept, (i) => (i === count - 1 ? road.length : i * road.step));
  return { fixes: picked({ x, y, z, lat, lon }, kept), along };
}

function crossingTimes(recording: Driveline): number[] {
  const { time, startLine } = recording;
  if (!time) return [];
  const crossings = startLine ? startLineCrossings(recording, startLine) : [];
  if (crossings.length > 0) return crossings.map((index) => valueAt(time, index));
  return lapChanges(recording).map((i) => Math.max(time[i - 1], time[i]));
}

/** `number` names a line that has no name. A `Road` keeps the options that made it, unless others are given. */
export function openLog(line: Line, number: number, given: RoadOptions, startLine?: StartLine): Log {
  const model = line instanceof Road ? modelOf(line) : undefined;
  const plain = model?.recording ?? within(`pass ${number}`, () => asDriveline(line as Exclude<Line, Road>));
  const name = plain.name || `pass ${number}`;
  const own = model?.options ?? {};
  const { lap = own.lap, source = own.source, accuracy = own.accuracy } = given;
  const options = { reverse: own.reverse, lap, source, accuracy };
  return within(name, () => {
    const road = createRoad({ ...plain, name, startLine: startLine ?? plain.startLine }, options);
    const { recording } = modelOf(road);
    if (startLine && startLineCrossings(recording, startLine).length === 0) {
      throw new CornerfitError("invalid-option", "The line never crosses `startLine`.");
    }
    const clean = holdingLine(() => cleanLine(recording, options));
    const { first, last, isDrawn, showsCrests } = clean;
    const along = distancesFrom(clean.line, clean.first);
    const fixes = isDrawn
      ? sampledFixes(road)
      : { fixes: picked(clean.line, range(first, last)), along: along.subarray(first, last + 1) };
    const noise = isDrawn ? DRAWN.noise : clean.noise;
    return {
      name,
      road,
      ...fixes,
      noise,
      showsCrests,
      pace: paceOf(clean, along),
      crossings: crossingTimes(recording),
    };
  });
}
