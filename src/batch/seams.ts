import { checkPointCount } from "../driveline/driveline.js";
import { shown } from "../errors.js";
import { say } from "../messages/phrase.js";
import type { Piece, Run } from "./input/slices.js";
import { type Fault, faultOf } from "./results.js";

/** Every id is remembered, so as to notice one that comes back. */
const MOST_IDS = 10_000_000;

const SORT_ADVICE =
  "Sort the table by its id column and then by point order, in DuckDB for instance: " +
  "COPY (FROM 'table.parquet' ORDER BY track_id, time) TO 'sorted.parquet'.";

const CUT_OFF: Fault = {
  code: "invalid-file",
  phrase: say`It borders on rows that could not be read, so some of its points may be missing.`,
};

/** The pieces of one track. If it has a fault, only the first is kept, and carries it. */
export type Pieces = Piece[];

/** Follows one table through its slices in order, and puts together the tracks that lie across their borders. */
export class Seams {
  readonly seen: Set<string>;
  hasRows = false;
  #open: Pieces = [];
  #afterLoss = false;

  constructor(seen: Iterable<string> = []) {
    this.seen = new Set(seen);
  }

  /** The ids that begin in a slice, or why the table cannot be used. Call it before `add`. */
  admit(runs: readonly Run[]): string[] | Fault {
    const fresh: string[] = [];
    for (const { id, at, fault } of runs.slice(runs[0]?.id === this.#open[0]?.id ? 1 : 0)) {
      // Ids in a wrong encoding only look alike, and each has failed already.
      if (id === null || (fault && id.includes("\uFFFD"))) continue;
      if (this.seen.has(id)) {
        const phrase = say`${at}: the id ${shown(id)} comes back after its track has ended. ${SORT_ADVICE}`;
        return { code: "unsorted-table", phrase };
      }
      if (this.seen.add(id).size > MOST_IDS) {
        const phrase = say`A table may hold ${MOST_IDS.toLocaleString("en")} tracks at most; split it.`;
        return { code: "limit-exceeded", phrase };
      }
      fresh.push(id);
    }
    return fresh;
  }

  /** Takes the first and last piece of a slice, and returns the tracks that end before its inner ones. */
  add(edges: readonly Piece[]): Pieces[] {
    return edges.flatMap((piece, index) => {
      const ended = index === 0 && piece.id === this.#open[0]?.id ? [] : this.finish();
      this.#open.push(piece);
      try {
        checkPointCount(this.#open.reduce((sum, { values }) => sum + values.x.length, 0));
        this.#fail(this.#afterLoss ? CUT_OFF : piece.fault);
      } catch (error) {
        this.#fail(faultOf(error));
      }
      [this.hasRows, this.#afterLoss] = [true, false];
      return ended;
    });
  }

  /** Notes that rows are missing here. A part of a track would give false notes, so both neighbours fail. */
  lose(): void {
    this.#fail(CUT_OFF);
    [this.hasRows, this.#afterLoss] = [true, true];
  }

  /** Whether the last piece of the latest slice is all there is to the open track. */
  get isRestorable(): boolean {
    return this.#open.length === 1 && !this.#open[0].fault;
  }

  finish(): Pieces[] {
    return this.#open.length > 0 ? [this.#open.splice(0)] : [];
  }

  #fail(fault?: Fault): void {
    const [first] = this.#open;
    if (first && (first.fault || fault)) this.#open = [{ ...first, fault: first.fault ?? fault }];
  }
}
