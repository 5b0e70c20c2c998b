import { type Survey, surveyLine } from "../../kernel/survey.js";
import type { Warning } from "../../messages/warnings.js";
import type { RoadOptions } from "../driveline.js";
import { type Points, type RecordedLine, rowOf } from "../line.js";
import { type Evidence, gridOf, type JudgedLine, looksDrawn, type Quality, qualityOf } from "../quality.js";

/** A warning whose places are still rows of the recording, as no road has been made of them yet. */
export interface Remark {
  warning: Warning;
  rows: readonly Points[];
}

/** In metres. */
const FINEST_GRID = 1e-4;

/** A line under repair. Its survey tells each repair whether there can be anything to do, so clean lines cost little. */
export class Repairs implements JudgedLine {
  line: RecordedLine;
  survey: Survey;
  readonly evidence: Evidence;
  readonly remarks: Remark[] = [];
  readonly #source: RoadOptions["source"];

  constructor(line: RecordedLine, { source, accuracy }: RoadOptions) {
    this.evidence = { isDrawn: source === "drawn", grid: gridOf(line), count: line.x.length, averaged: 1, accuracy };
    this.#source = source;
    this.line = line;
    this.survey = surveyLine(line, this.straightness);
  }

  /** As it was given, or else as the present points look. */
  get isDrawn(): boolean {
    return this.#source ? this.#source === "drawn" : looksDrawn(this.survey, this.count);
  }

  /** Rounding alone can put a point this many metres from the chord that it lies on. */
  get straightness(): number {
    return Math.max(FINEST_GRID, 1.1 * this.evidence.grid);
  }

  get count(): number {
    return this.line.x.length;
  }

  get quality(): Quality {
    return qualityOf(this.survey, this.evidence);
  }

  replace(line: RecordedLine): void {
    this.line = line;
    this.survey = surveyLine(line, this.straightness);
  }

  /** Replaces the rows by the real points among them, which may have been rounded more coarsely. */
  restart(line: RecordedLine): void {
    this.evidence.grid = Math.max(this.evidence.grid, gridOf(line));
    this.evidence.wasFilled = true;
    this.replace(line);
  }

  /** The rows of the recording from one of the line's present points to another. */
  rowsOf(first: number, last: number): Points {
    return [rowOf(this.line, first), rowOf(this.line, last)];
  }

  warn(warning: Warning, rows: readonly Points[] = []): void {
    this.remarks.push({ warning, rows });
  }
}

/** What a repair took away, which several repairs of one kind report together. */
export interface Loss {
  points: number;
  rows: Points[];
}

export const NO_LOSS: Loss = { points: 0, rows: [] };

export const totalLoss = (...losses: Loss[]): Loss => ({
  points: losses.reduce((sum, { points }) => sum + points, 0),
  rows: losses.flatMap(({ rows }) => rows),
});
