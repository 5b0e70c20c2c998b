// A stage: a line or a merge of several, with its race and its author's notebook where it has them.

import type { PassTrace } from "../../analysis/pass-traces.js";
import type { Driveline, RoadOptions } from "../../driveline/driveline.js";
import type { Note, Notes } from "../../notes/document.js";
import type { AnalyzeOptions } from "../../notes/options.js";
import type { Style } from "../../notes/style-schema.js";
import type { Gates } from "../../passes/gates.js";
import type { Stretch } from "../../road/stretch.js";
import type { Notebook } from "../notebook/types.js";
import type { Race } from "../place/race.js";
import type { ShownGate } from "./gates.js";

export interface StageOptions extends AnalyzeOptions {
  style: Style;
}

export interface NotebookFile {
  name: string;
  content: Notebook;
  language?: string;
}

export interface MergedLine extends Pick<RoadOptions, "source" | "accuracy"> {
  line: Driveline;
}

/** All that a stage is made from. */
export interface StageInput {
  lines: Driveline[];
  /** The index of the line that is open. */
  track: number;
  /** What is merged: every line, or the laps of the one that is open. */
  merge?: "tracks" | "laps";
  /** The line that the merge gave when its notes were saved. They lie on it, whatever a merge gives today. */
  savedMerge?: MergedLine;
  /** They win over the lines' own. */
  gates?: Gates;
  /** The numbers of the laps or runs to compare at first, and the unit of speeds where that is not the style's. */
  compared?: readonly number[];
  speeds?: "km/h" | "mph";
  options: StageOptions;
  notebook?: NotebookFile;
  /** The notebook is set aside, and the measured notes are the document. */
  isAfresh?: boolean;
  race?: Race;
}

/** The notebook whose notes are the document, if there is one. */
export const openNotebook = ({ notebook, isAfresh }: StageInput): NotebookFile | undefined =>
  isAfresh ? undefined : notebook;

/** A road's notes, with what they were made from. */
export interface StageNotes extends Notes {
  input: StageInput;
  /** The part of the road that has notes. */
  driven: Stretch;
  /** From the start line to the finish, or else the whole road. Places are counted from its start. */
  timed: Stretch;
  /** The measured notes, where an author's are the document. */
  suggestions: readonly Note[];
  /** Those of a merged road; any other has none. */
  passes: readonly PassTrace[];
  idealSeconds: number | null;
  gates: readonly ShownGate[];
}

export type Rerouting = RoadOptions & Partial<Pick<StageInput, "track" | "merge" | "isAfresh" | "gates">>;

const NO_DISTANCES = { from: undefined, to: undefined, start: undefined, finish: undefined };

/** Another road of the same file. Distances do not carry over to another lap, direction or merge, and nothing to another track. */
export function rerouted(input: StageInput, rerouting: Rerouting): StageInput {
  const { track = input.track, isAfresh = input.isAfresh, merge, gates = input.gates, ...changes } = rerouting;
  const { style, units, detail } = input.options;
  const { savedMerge, compared, ...afresh } = input;
  if (track !== input.track)
    return { ...afresh, track, gates: undefined, isAfresh: false, options: { style, units, detail, ...changes } };
  if ("merge" in rerouting || "gates" in rerouting) {
    const options = { ...input.options, lap: undefined, ...NO_DISTANCES, ...changes };
    return { ...afresh, merge: "merge" in rerouting ? merge : input.merge, gates, options };
  }
  const isMoved = "lap" in changes || "reverse" in changes;
  return {
    ...("source" in changes || "accuracy" in changes ? afresh : input),
    isAfresh,
    options: { ...input.options, ...(isMoved && NO_DISTANCES), ...changes },
  };
}
