import { CornerfitError, invalidArgument } from "../../errors.js";
import { type WordChange, withLearntWords } from "../../language/calibrate-words.js";
import { createNotes } from "../../notes/analyze.js";
import type { StyleName } from "../../notes/built-in-styles.js";
import { type Agreement, agreementOf, ranksIn, withLearntBorders } from "../../notes/calibrate-borders.js";
import type { Notes } from "../../notes/document.js";
import { loadStyle } from "../../notes/style.js";
import type { Style } from "../../notes/style-schema.js";
import { checkOptionNames, type OptionNames } from "../../options.js";
import type { Line } from "../../road/create.js";
import { NOTEBOOK_OPTIONS, type NotebookOptions } from "../notebook/note-calls.js";
import type { Notebook } from "../notebook/types.js";
import { placeNotes } from "../place/place.js";
import { atOtherCorners, gradeSamples, type PlacedSample } from "./samples.js";

const LEAST_CALLS = 20;
/** A single stage is held out in this many stretches. */
const PARTS = 5;
const SYSTEMS: readonly StyleName[] = ["1-6", "6-1", "descriptive"];

export interface CalibrationStage {
  notebook: Notebook;
  driveline: Line;
}

export interface CalibrateOptions extends Pick<NotebookOptions, "language"> {
  /** The system that the notes are written in. Default: the built-in one that fits them best. */
  style?: NotebookOptions["style"];
  /** Of the new style. Default `calibrated`. */
  name?: string;
}

const CALIBRATE_OPTIONS: OptionNames<CalibrateOptions> = { ...NOTEBOOK_OPTIONS, name: true };

/** How two styles do on calls that the borders were not learnt from. */
export interface HeldOut {
  /** What was held out in turn: each stage, or each fifth of the calls where all are of one road. */
  by: "stage" | "fifth";
  calls: number;
  /** Of those, the squares, threes and tighter. */
  slowCalls: number;
  base: Agreement;
  learnt: Agreement;
  /** The calls that only the learnt borders grade as the author did, and those that only the base does. */
  gained: number;
  lost: number;
}

export interface Calibration {
  /** It has the learnt borders only where they `improved` on held-out calls, and else those of `base`. */
  style: Style;
  /** The style that learning began from. */
  base: Style;
  improved: boolean;
  /** The best fit called more slow corners too fast, so the borders were learnt again to make no call faster. */
  slowerOnly: boolean;
  heldOut: HeldOut;
  words: WordChange[];
}

interface Reading {
  base: Style;
  /** For each stage. */
  samples: PlacedSample[][];
  texts: string[];
}

interface Analysed {
  notebook: Notebook;
  found: Notes;
}

function readIn(base: Style, stages: readonly Analysed[], language: string | undefined): Reading {
  // That "sharp" is a two is the style's guess and not the author's word, so such calls are left out.
  const style = loadStyle({ ...base, severities: base.severities.map(({ aliases, ...entry }) => entry) });
  const notes = stages.map(({ notebook, found }) => placeNotes(notebook, found.road, { style, language }));
  return {
    base,
    samples: stages.map(({ found }, i) => gradeSamples(found, notes[i], style)),
    texts: notes.flat().map(({ text }) => text),
  };
}

function fitOf({ base, samples }: Reading): number {
  const all = samples.flat();
  const { sameGrade, withinOne } = agreementOf(all, ranksIn(base, all));
  return sameGrade + withinOne;
}

function heldOutOf(base: Style, stages: readonly PlacedSample[][], slowerOnly: boolean): HeldOut {
  const all = stages.flat();
  const edge = (part: number): number => Math.round((part * all.length) / PARTS);
  const othersOf = (parts: readonly PlacedSample[][], i: number) =>
    atOtherCorners(parts.toSpliced(i, 1).flat(), parts[i]);
  // Stages of one road leave too little to learn from.
  const byStage = stages.every((stage, i) => 2 * othersOf(stages, i).length > all.length - stage.length);
  const parts = byStage ? stages : Array.from({ length: PARTS }, (_, i) => all.slice(edge(i), edge(i + 1)));
  const before = ranksIn(base, all);
  const after = parts.flatMap((part, i) => ranksIn(withLearntBorders(base, othersOf(parts, i), slowerOnly), part));
  const onlyIn = (ranks: number[], others: number[]): number =>
    all.filter(({ written }, i) => ranks[i] === written && others[i] !== written).length;
  return {
    by: byStage ? "stage" : "fifth",
    calls: all.length,
    slowCalls: all.filter(({ isSlow }) => isSlow).length,
    base: agreementOf(all, before),
    learnt: agreementOf(all, after),
    gained: onlyIn(after, before),
    lost: onlyIn(before, after),
  };
}

/** The freely learnt borders, unless they call more slow corners too fast, held out or not. */
function safeBorders(base: Style, stages: PlacedSample[][]): { learnt: Style; heldOut: HeldOut; slowerOnly: boolean } {
  const all = stages.flat();
  const attempt = (slowerOnly: boolean) => ({
    learnt: withLearntBorders(base, all, slowerOnly),
    heldOut: heldOutOf(base, stages, slowerOnly),
    slowerOnly,
  });
  const free = attempt(false);
  const tooFast = Math.max(free.heldOut.learnt.tooFast, agreementOf(all, ranksIn(free.learnt, all)).tooFast);
  return tooFast <= free.heldOut.base.tooFast ? free : attempt(true);
}

/** Learns an author's grade borders and words from their stages, and tries the borders on notes that were held out. */
export function calibrateStyle(stages: readonly CalibrationStage[], options: CalibrateOptions = {}): Calibration {
  checkOptionNames(options, CALIBRATE_OPTIONS);
  if (!Array.isArray(stages)) throw invalidArgument("a list of {notebook, driveline}", stages);
  const analysed = stages.map((stage) => ({
    notebook: stage?.notebook,
    found: createNotes(stage?.driveline),
  }));
  const { base, samples, texts } = (options.style === undefined ? SYSTEMS : [options.style])
    .map((system) => readIn(loadStyle(system), analysed, options.language))
    .reduce((best, reading) => (fitOf(reading) > fitOf(best) ? reading : best));
  const all = samples.flat();
  if (all.length < LEAST_CALLS) {
    const need = `Calibration needs ${LEAST_CALLS} graded calls that stand at corners of their driveline`;
    throw new CornerfitError("invalid-argument", `${need}, and found ${all.length} in the style ${base.name}.`);
  }
  const { learnt, heldOut, slowerOnly } = safeBorders(
    base,
    samples.filter((stage) => stage.length > 0),
  );
  const improved = heldOut.gained > heldOut.lost;
  const { style, words } = withLearntWords(improved ? learnt : base, texts);
  const name = options.name ?? "calibrated";
  return { style: loadStyle({ ...style, name }), base, improved, slowerOnly, heldOut, words };
}
