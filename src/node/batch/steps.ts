import { CornerfitError } from "../../errors.js";
import { inOrder } from "./in-order.js";
import type { Input } from "./inputs.js";
import { planTasks } from "./plan.js";
import { WorkerFailure, type Workers } from "./pool.js";
import { type Fault, failedOutcome, faultOf, type Outcome } from "./results.js";
import { Seams } from "./seams.js";
import type { Position, Settings, SliceResult, SliceTask, TableTrack, Task } from "./tasks.js";

/** The results of one task, in the order of the inputs. */
export interface Step {
  outcomes: Outcome[];
  /** Bytes of input behind this step. */
  done: number;
  /** Where a later run may go on from, if it can from here. */
  next?: Position;
  /** The step is the first of a table, or voids all earlier steps of its table. */
  table?: "begins" | "void";
  /** The table's ids that began in this step. */
  ids?: string[];
}

export interface Job {
  inputs: readonly Input[];
  settings: Settings;
  workers: Workers;
  /** Where to begin, and the ids already seen in the table there. */
  from?: { next: Position; ids: string[] };
}

/** Runs items as one task. If its worker dies they are tried one by one, so that only the culprit fails. */
async function isolating<Item>(
  items: Item[],
  run: (items: Item[]) => Promise<Outcome>,
  fail: (item: Item, fault: Fault) => Outcome,
): Promise<Outcome[]> {
  if (items.length === 0) return [];
  const together = await orFault(run(items));
  if (!("code" in together)) return [together];
  return Promise.all(
    items.map(async (item) => {
      const alone = await orFault(run([item]));
      return "code" in alone ? fail(item, alone) : alone;
    }),
  );
}

function orFault<Result>(work: Promise<Result>): Promise<Result | Fault> {
  return work.catch((error) => (error instanceof WorkerFailure ? faultOf(error) : Promise.reject(error)));
}

type Performed = { task: Task; outcomes?: Outcome[]; slice?: SliceResult | Fault };

async function perform(workers: Workers, task: Task): Promise<Performed> {
  if (task.kind === "files") {
    const run = (paths: string[]): Promise<Outcome> => workers.run("analyzeFiles", paths);
    return { task, outcomes: await isolating(task.paths, run, (path, fault) => failedOutcome(path, null, fault)) };
  }
  if (task.kind === "end") return { task };
  const attempt = (): Promise<SliceResult | Fault> => workers.run("analyzeSlice", task);
  const slice = await orFault(attempt().catch(attempt));
  return { task, slice: "code" in slice ? { ...slice, message: `${task.slice.place}: ${slice.message}` } : slice };
}

/** Turns performed tasks, which it must be given in order, into steps. */
class Sequencer {
  /** The inputs whose tables have proved unusable. */
  readonly abandoned = new Set<number>();
  #seams = new Seams();

  constructor(readonly job: Job) {}

  async step({ task, outcomes = [], slice }: Performed): Promise<Step> {
    const { done } = task;
    if (task.kind === "files") return { outcomes, done, next: { input: task.input + task.paths.length } };
    if (this.abandoned.has(task.input)) return { outcomes, done };
    if (task.kind === "slice" && slice) return this.#slice(task, slice);
    const broken = task.kind === "end" ? task.fault : undefined;
    if (broken) this.#seams.lose();
    const fault = broken ?? this.#seams.lack(this.job.settings.reading.track);
    const ended = this.#seams.finish();
    this.#seams = new Seams();
    const failed = fault ? [failedOutcome(task.source, null, fault)] : [];
    const last = await this.#analyze(task.source, ended);
    return { outcomes: [...last, ...failed], done, next: { input: task.input + 1 } };
  }

  async #slice(task: SliceTask, result: SliceResult | Fault): Promise<Step> {
    const { source, input, index, done } = task;
    if (task.lastTrackOnly) return this.#reopen(task, result);
    const table = index === 0 ? "begins" : undefined;
    if ("code" in result) {
      this.#seams.lose();
      return { outcomes: [failedOutcome(source, null, result)], done, table };
    }
    const ids = this.#seams.admit(result);
    if ("code" in ids) {
      this.abandoned.add(input);
      this.#seams = new Seams();
      const outcomes = [failedOutcome(source, null, ids)];
      return { outcomes, done, next: { input: input + 1 }, table: index === 0 ? undefined : "void" };
    }
    const ended = this.#seams.advance(result);
    const next = result.head && this.#seams.isRestorable ? { input, slice: index } : undefined;
    return { outcomes: [...(await this.#analyze(source, ended)), result.inner], done, next, table, ids };
  }

  #reopen({ source, done }: SliceTask, result: SliceResult | Fault): Step {
    if ("code" in result) throw new CornerfitError("invalid-file", `${source}: ${result.message}`);
    this.#seams = new Seams(this.job.from?.ids);
    this.#seams.reopen(result);
    return { outcomes: [], done };
  }

  #analyze(source: string, tracks: TableTrack[]): Promise<Outcome[]> {
    return isolating(
      tracks,
      (tracks) => this.job.workers.run("analyzeTableTracks", { source, tracks }),
      ({ id }, fault) => failedOutcome(source, id, fault),
    );
  }
}

/** Works through the inputs. The steps are the same for any number of workers. */
export function batchSteps(job: Job): AsyncIterable<Step> {
  const sequencer = new Sequencer(job);
  const tasks = planTasks(job.inputs, job.settings, job.from?.next ?? { input: 0 }, sequencer.abandoned);
  // With two tasks a worker under way, none waits for the main thread.
  const ahead = 2 * job.workers.count;
  const performed = inOrder(tasks, ahead, (task) => perform(job.workers, task));
  return inOrder(performed, ahead, (item) => sequencer.step(item));
}
