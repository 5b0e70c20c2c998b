// One input of a merge: its road, and the cleaned fixes from which its passes are cut.

import type { Driveline, RoadOptions } from "../driveline/driveline.js";
import { asDriveline } from "../driveline/forms.js";
import { picked, type RecordedLine, range } from "../driveline/line.js";
import { CornerfitError, within } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import { createRoad, type Line, roadOf } from "../road/create.js";
import type { Fixes } from "../road/fixes.js";
import { valueAt } from "../road/nearest.js";
import { modelOf, Road, samplesOf } from "../road/road.js";
import { lapChanges, type StartLine, startLineCrossings } from "../road/timing-line.js";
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

const ownFixes = ({ line, first, last, along }: Fixes): Pick<Log, "fixes" | "along"> => ({
  fixes: picked(line, range(first, last)),
  along: along.subarray(first, last + 1),
});

function crossingTimes(recording: Driveline): number[] {
  const { time, startLine } = recording;
  if (!time) return [];
  const crossings = startLine ? startLineCrossings(recording, startLine) : [];
  if (crossings.length > 0) return crossings.map((index) => valueAt(time, index));
  return lapChanges(recording).map((i) => Math.max(time[i - 1], time[i]));
}

/** A `Road` is taken as it is, unless other options or another start line are given. */
function roadOfPass(line: Line, name: string, { lap, source, accuracy }: RoadOptions, startLine?: StartLine): Road {
  const road = line instanceof Road ? roadOf(line, { lap, source, accuracy }) : undefined;
  if (road && !startLine) return road;
  const { recording, options } = road
    ? modelOf(road)
    : { recording: line as Driveline, options: { lap, source, accuracy } };
  return createRoad({ ...recording, name, startLine: startLine ?? recording.startLine }, options);
}

/** `number` names a line that has no name. */
export function openLog(given: Line, number: number, options: RoadOptions, startLine?: StartLine): Log {
  const line = given instanceof Road ? given : within(`pass ${number}`, () => asDriveline(given));
  const name = line.name || `pass ${number}`;
  return within(name, () => {
    const road = roadOfPass(line, name, options, startLine);
    const { recording, fixes, quality, showsCrests } = modelOf(road);
    if (startLine && startLineCrossings(recording, startLine).length === 0) {
      throw new CornerfitError("invalid-option", say`The line never crosses ${option("startLine")}.`);
    }
    const { isDrawn, noise } = quality;
    return {
      name,
      road,
      ...(isDrawn ? sampledFixes(road) : ownFixes(fixes)),
      noise: isDrawn ? DRAWN.noise : noise,
      showsCrests,
      pace: paceOf(road),
      crossings: crossingTimes(recording),
    };
  });
}
