import { shown } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import { changeOf, type Input } from "./input/find.js";
import type { Piece, Run, Slice } from "./input/slices.js";
import {
  type Fault,
  failedOutcome,
  faultOf,
  type Outcome,
  placedFault,
  type Resumption,
  type Step,
} from "./results.js";
import { type Pieces, Seams } from "./seams.js";

/** Work in two parts. The first may run beside that of other tasks; the second, which it returns, must run in order. */
export type Task = () => Promise<() => Promise<Step>>;

/** A slice's first and last tracks may go on in its neighbours, so they come back as points. */
export interface SliceResult {
  runs: Run[];
  edges: Piece[];
  inner: Outcome;
}

/** Who does a table's work: the workers, or for a small table the thread that found it. */
export interface TableWork {
  slice(slice: Slice): Promise<SliceResult | Fault>;
  tracks(tracks: Pieces[]): Promise<Outcome[]>;
  /** The only id to keep. */
  wanted?: string | number;
}

function lackOf({ hasRows, seen }: Seams, wanted?: string | number): Fault | undefined {
  if (!hasRows) return { code: "too-few-points", phrase: say`The table has no rows.` };
  if (wanted === undefined || seen.has(String(wanted))) return undefined;
  return { code: "invalid-option", phrase: say`${option("track")} ${shown(wanted)} matches none of the table's ids.` };
}

/** The steps of an input that is shared out. Once it has changed or proved unusable, none of them counts. */
export function stepsOf(shared: Input) {
  const { path, index: input, start, size } = shared;
  const failed = (fault?: Fault): Outcome[] => (fault ? [failedOutcome(path, null, fault)] : []);
  const ended = (outcomes: Outcome[]): Step => ({ input, done: start + size, next: { input: input + 1 }, outcomes });
  let isVoid = false;

  function voided(fault: Fault): Step {
    isVoid = true;
    return { ...ended(failed(fault)), voids: true };
  }

  const unlessVoid = (step: () => Step | Promise<Step>) => async (): Promise<Step> => {
    if (isVoid) return ended([]);
    const change = changeOf(shared);
    return change ? voided(change) : step();
  };
  return { failed, ended, voided, unlessVoid, isVoid: () => isVoid };
}

/** A task for each slice of a long table, and one for its end. */
export async function* tableTasks(
  table: Input,
  slices: AsyncIterable<Slice>,
  work: TableWork,
  from?: Resumption,
): AsyncGenerator<Task> {
  const { index: input, start, size } = table;
  const { failed, ended, voided, unlessVoid, isVoid } = stepsOf(table);
  const seams = new Seams(from?.ids);

  async function sliceStep({ share, place }: Slice, index: number, result: SliceResult | Fault): Promise<Step> {
    const step = { input, done: start + share * size, outcomes: [] };
    if ("code" in result) {
      seams.lose();
      return { ...step, outcomes: failed(placedFault(place, result)) };
    }
    // An earlier run has written all of this slice but its last track.
    if (index === from?.next.slice) {
      seams.add(result.edges.slice(-1));
      return step;
    }
    const ids = seams.admit(result.runs);
    if ("code" in ids) return voided(ids);
    const tracks = seams.add(result.edges);
    const next = result.edges.length > 0 && seams.isRestorable ? { input, slice: index } : undefined;
    return { ...step, outcomes: [...(await work.tracks(tracks)), result.inner], next, ids };
  }

  async function endStep(broken?: Fault): Promise<Step> {
    if (broken) seams.lose();
    const fault = broken ?? lackOf(seams, work.wanted);
    return ended([...(await work.tracks(seams.finish())), ...failed(fault)]);
  }

  let broken: Fault | undefined;
  try {
    let count = 0;
    for await (const slice of slices) {
      const index = count++;
      if (isVoid()) break;
      if (index < (from?.next.slice ?? 0)) continue;
      yield () => work.slice(slice).then((result) => unlessVoid(() => sliceStep(slice, index, result)));
    }
  } catch (error) {
    broken = faultOf(error);
  }
  yield async () => unlessVoid(() => endStep(broken));
}
