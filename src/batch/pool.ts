import { Readable } from "node:stream";
import { Tinypool } from "tinypool";
import { packageFile } from "../node/package.js";
import type { Input } from "./input/find.js";
import type { Settings } from "./options.js";
import { type Fault, faultOf } from "./results.js";
import type * as handlers from "./worker.js";

type Handlers = typeof handlers;

/**
 * V8 lets garbage grow with the room that it has: from 2,048 MB on, to four times what is alive. In a larger young
 * generation the samples of dead roads pile up until it collects the whole heap, which costs a sixth of a batch.
 */
const HEAP = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 2000 };
/** A map's short roads leave small objects instead, which a small young generation copies again and again: a tenth of a batch. */
const HEAP_FOR_CURVES = { ...HEAP, maxYoungGenerationSizeMb: 48 };

/** The text and lists of a file that is read whole outlive a small one too: a sixth of a batch of such files. */
const HEAP_FOR_FILES = { ...HEAP, maxYoungGenerationSizeMb: 24 };
const SMALL_FILE_BYTES = 1_000_000;

function heapFor({ output }: Settings, inputs: readonly Input[]): typeof HEAP {
  if (output?.rows === "curves" || output?.rows === "routes") return HEAP_FOR_CURVES;
  const bytes = inputs.reduce((sum, { size }) => sum + size, 0);
  return bytes < SMALL_FILE_BYTES * inputs.length ? HEAP_FOR_FILES : HEAP;
}

/** A worker died, or met a fault of cornerfit's own. Bad input comes back as a result instead. */
class WorkerFailure extends Error {}

export function orFault<Result>(work: Promise<Result>): Promise<Result | Fault> {
  return work.catch((error) => (error instanceof WorkerFailure ? faultOf(error) : Promise.reject(error)));
}

/** A worker may die by chance, so work is given a second try. */
export const twice = <Result>(attempt: () => Promise<Result>) => orFault(attempt().catch(attempt));

/** Threads that run the functions of worker.ts. One that dies is replaced. */
export class Workers {
  readonly #pool: Tinypool;
  readonly #signal?: AbortSignal;
  #closing?: Promise<void>;

  constructor(
    readonly count: number,
    readonly settings: Settings,
    inputs: readonly Input[],
    signal?: AbortSignal,
  ) {
    this.#pool = this.startPool(inputs);
    this.#signal = signal;
    signal?.addEventListener("abort", this.close);
  }

  private startPool(inputs: readonly Input[]): Tinypool {
    const pool = new Tinypool({
      filename: packageFile("dist/command/worker.js"),
      minThreads: this.count,
      maxThreads: this.count,
      // A task has its thread's `Room`s to itself, also while it waits.
      concurrentTasksPerWorker: 1,
      workerData: this.settings,
      resourceLimits: heapFor(this.settings, inputs),
      // The caller's own flags, such as the input type, would stop a worker from starting.
      execArgv: [],
    });
    // A worker that dies while idle has cost no work.
    return pool.on("error", () => {});
  }

  async run<Name extends keyof Handlers>(
    name: Name,
    task: Parameters<Handlers[Name]>[0],
  ): Promise<Awaited<ReturnType<Handlers[Name]>>> {
    try {
      if (this.#closing) throw new Error("The batch has stopped.");
      return await this.#pool.run(task, { name });
    } catch (cause) {
      // Work that was cut short by closing is not failed work: a resumed run must do it again.
      if (this.#closing) throw cause;
      throw new WorkerFailure(`A worker failed: ${cause instanceof Error ? cause.message : cause}`, { cause });
    }
  }

  /** Starts `work` on the items in order, and yields its results in order. With two a worker under way, none waits. */
  inOrder<From, To>(items: Iterable<From> | AsyncIterable<From>, work: (item: From) => Promise<To>): AsyncIterable<To> {
    return Readable.from(items, { highWaterMark: 1 }).map(work, { concurrency: 2 * this.count });
  }

  readonly close = (): Promise<void> => {
    this.#signal?.removeEventListener("abort", this.close);
    this.#closing ??= this.#pool.destroy();
    return this.#closing;
  };
}
