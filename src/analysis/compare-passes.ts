// The corners of a merged road, numbered once, with what each lap or pass did in them.

import { CornerfitError, shown } from "../errors.js";
import { callText } from "../language/compose-text.js";
import type { Warning } from "../messages/warnings.js";
import { analyzeRoad } from "../notes/analyze.js";
import { type AnalyzeOptions, checkOptions } from "../notes/options.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { type Merged, type MergeOptions, mergePasses } from "../passes/merge.js";
import { type PassFigures, timePasses } from "../passes/timing.js";
import type { Line } from "../road/create.js";
import type { Station } from "../road/model.js";
import { stationAt } from "../road/road.js";

export type ComparePassesOptions = Pick<AnalyzeOptions, "style" | "detail"> &
  Pick<MergeOptions, "source" | "accuracy" | "startLine">;

const OPTIONS: OptionNames<ComparePassesOptions> = {
  style: true,
  detail: true,
  source: true,
  accuracy: true,
  startLine: true,
};

/** The JSON that `cornerfit laps` writes. */
export interface PassComparison {
  schemaVersion: 1;
  name: string;
  /** Metres along the merged road, in plan. */
  length: number;
  corners: { number: number; text: string; start: Station; end: Station }[];
  passes: PassFigures[];
  warnings: Warning[];
}

/** `comparePasses` for passes that are merged already, and checked options. */
function compareMerged(merged: Merged, { style, detail }: ComparePassesOptions): PassComparison {
  const { road, courses } = merged;
  const untimed = courses.find(({ pass }) => !pass.log.pace)?.pass.log;
  if (untimed) {
    const message = `${shown(untimed.name)} has no times, so it has no speeds or lap times to compare.`;
    throw new CornerfitError("invalid-argument", message);
  }
  const notes = analyzeRoad(road, { style, detail });
  const corners = notes.list.filter(({ structured }) => structured.cornerDirection !== 0);
  return {
    schemaVersion: 1,
    name: road.name,
    length: road.length,
    corners: corners.map(({ structured, uncertain, start, end }, i) => ({
      number: i + 1,
      text: callText(structured, notes.style, { uncertain }),
      start: stationAt(road, start),
      end: stationAt(road, end),
    })),
    passes: timePasses(merged, corners),
    warnings: notes.warnings.map((warning) => ({ ...warning })),
  };
}

/** Numbers the corners once, on the merged road, and gives each lap's or pass's time and speeds in them. */
export function comparePasses(lines: readonly Line[], options: ComparePassesOptions = {}): PassComparison {
  checkOptionNames(options, OPTIONS);
  checkOptions(options);
  const { source, accuracy, startLine } = options;
  return compareMerged(mergePasses(lines, { source, accuracy, startLine }), options);
}
