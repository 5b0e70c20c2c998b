import type { Input } from "./input/find.js";
import { networkKind, openSlices } from "./input/open-slices.js";
import { orFault, twice, type Workers } from "./pool.js";
import { type Fault, failedOutcome, type Outcome, type Resumption, type Step, type Surroundings } from "./results.js";
import { type TableWork, type Task, tableTasks } from "./tasks.js";

/** A task should be long enough to hide its cost on the main thread, and short enough to share work out evenly. */
const TASK = { bytes: 8_000_000, files: 64 };
/** A smaller file is not worth sharing out, so even the first look at it is left to a worker. */
const SHARED_BYTES = { table: 1_000_000, network: 100_000 };
/** Shared networks are read one after another, so many small ones go quicker side by side, each on its own worker. */
const LONE_NETWORK = { share: 0.2, bytes: 20_000_000 };

/** Runs items as one task. If its worker dies they are tried one by one, so that only the culprit fails. */
async function isolating<Item>(
  items: Item[],
  run: (items: Item[]) => Promise<Outcome[]>,
  fail: (item: Item, fault: Fault) => Outcome,
): Promise<Outcome[]> {
  const together = items.length === 0 ? [] : await orFault(run(items));
  if (!("code" in together)) return together;
  const alone = await Promise.all(items.map((item) => orFault(run([item]))));
  return alone.flatMap((result, i) => ("code" in result ? fail(items[i], result) : result));
}

function filesTask(workers: Workers, files: Input[]): Task {
  const { index, start, size } = files[files.length - 1];
  const run = (some: Input[]): Promise<Outcome[]> => workers.run("analyzeFiles", some);
  return async () => {
    const outcomes = await isolating(files, run, ({ path }, fault) => failedOutcome(path, null, fault));
    return async () => ({ input: index, outcomes, done: start + size, next: { input: index + 1 } });
  };
}

function sharedWork(workers: Workers, source: string): TableWork {
  return {
    wanted: workers.settings.reading.track,
    slice: (slice) => twice(() => workers.run("analyzeSlice", { source, slice })),
    tracks: (all) =>
      isolating(
        all,
        async (tracks) => [await workers.run("analyzePieces", { source, tracks })],
        ([{ id }], fault) => failedOutcome(source, id, fault),
      ),
  };
}

/** The tasks of a long table or a network that is worth sharing out. */
async function sharedTasks(
  input: Input,
  total: number,
  workers: Workers,
  around: Surroundings,
  from?: Resumption,
): Promise<AsyncIterable<Task> | undefined> {
  const { path, file, size } = input;
  if (file !== path || size < SHARED_BYTES.network) return undefined;
  const { reading } = workers.settings;
  const kind = await networkKind(path, reading);
  if (kind === "other" && size < Math.min(LONE_NETWORK.share * total, LONE_NETWORK.bytes)) return undefined;
  if (kind) {
    if (reading.track !== undefined) return undefined;
    const { networkTasks } = await import("./network/tasks.js");
    return networkTasks(input, workers, around, filesTask(workers, [input]), from?.next.slice);
  }
  const slices = size >= SHARED_BYTES.table ? await openSlices(path, reading) : undefined;
  return slices && tableTasks(input, slices, sharedWork(workers, path), from);
}

/** Cuts the work into tasks: several small files, one slice of a long table, or one parcel of a network. */
async function* planTasks(
  inputs: readonly Input[],
  workers: Workers,
  around: Surroundings,
  from?: Resumption,
): AsyncGenerator<Task> {
  const waiting: Input[] = [];
  const total = inputs.reduce((sum, { size }) => sum + size, 0);
  for (const input of inputs.slice(from?.next.input)) {
    const { index, start, size } = input;
    // A file that cannot be opened goes to a worker with the others, which says why.
    const tasks = await sharedTasks(input, total, workers, around, index === from?.next.input ? from : undefined).catch(
      () => undefined,
    );
    const isFull = waiting.length === TASK.files || start + size - waiting[0]?.start > TASK.bytes;
    if (waiting.length > 0 && (tasks || isFull)) yield filesTask(workers, waiting.splice(0));
    if (tasks) yield* tasks;
    else waiting.push(input);
  }
  if (waiting.length > 0) yield filesTask(workers, waiting);
}

/** Works through the inputs. The steps are the same for any number of workers. */
export function batchSteps(
  inputs: readonly Input[],
  workers: Workers,
  around: Surroundings,
  from?: Resumption,
): AsyncIterable<Step> {
  const performed = workers.inOrder(planTasks(inputs, workers, around, from), (task) => task());
  return workers.inOrder(performed, (settle) => settle());
}
