import { shown } from "../errors.js";
import type { ReadSettings } from "../formats/read-options.js";
import { option, say } from "../messages/phrase.js";
import type { Input } from "./input/find.js";
import type { Parcel, WayGroup } from "./input/parcels.js";
import { type Fault, failedOutcome, faultOf, type Outcome, placedFault, type Step } from "./results.js";
import { stepsOf, type Task } from "./tasks.js";

export interface NetworkWork {
  reading: ReadSettings;
  isParquet: boolean;
  pack(group?: WayGroup): Promise<Parcel[] | Fault>;
  analyze(parcel: Parcel): Promise<Outcome | Fault>;
}

/** A parcel or a loss, with how many parcels end with it, and the share of the file that they are. */
type Part = { count: number; share: number } & ({ parcel: Parcel } | { fault: Fault });

/** The parts after the first `done` parcels. A row group is read only when the one before has been handed out. */
async function* partsOf(path: string, work: NetworkWork, done: number): AsyncGenerator<Part> {
  const ways = work.isParquet ? await import("./input/parquet-ways.js") : undefined;
  const groups = await ways?.wayGroups(path, work.reading);
  const sizes = ways && groups?.map(ways.parcelsIn);
  const total = sizes?.reduce((sum, size) => sum + size, 0);
  let count = 0;
  for (const [index, group] of (groups ?? [undefined]).entries()) {
    const size = sizes?.[index];
    if (size && count + size <= done) {
      count += size;
      continue;
    }
    const parcels = await work.pack(group);
    if ("code" in parcels) {
      count += size ?? 1;
      const fault = group ? placedFault(`the row group from row ${group.first}`, parcels) : parcels;
      yield { count, share: count / (total ?? 1), fault };
      continue;
    }
    const all = total ?? parcels.length;
    parcels.reverse();
    for (let parcel = parcels.pop(); parcel; parcel = parcels.pop()) {
      if (++count > done) yield { count, share: count / all, parcel };
    }
  }
}

function lackOf({ tags }: ReadSettings): Fault {
  if (!tags) return { code: "invalid-file", phrase: say`This table holds no line.` };
  return {
    code: "invalid-option",
    phrase: say`${option("tags")} ${tags.map(shown).join(" or ")} matches none of the ways.`,
  };
}

/** A task for each parcel of a network after the first `done`, and one for its end. */
export async function* networkTasks(network: Input, work: NetworkWork, done = 0): AsyncGenerator<Task> {
  const { path, index: input, start, size } = network;
  const { failed, ended, unlessVoid, isVoid } = stepsOf(network);
  let hasWays = done > 0;

  function stepOf({ count, share }: Part, result: Outcome | Fault): Step {
    const outcome = "code" in result ? failedOutcome(path, null, result) : result;
    hasWays ||= outcome.totals.tracks + outcome.totals.failures > 0;
    // A run that goes on from a step takes it that ways were found.
    return {
      input,
      done: start + share * size,
      outcomes: [outcome],
      next: hasWays ? { input, slice: count } : undefined,
    };
  }

  let broken: Fault | undefined;
  try {
    for await (const part of partsOf(path, work, done)) {
      if (isVoid()) break;
      yield async () => {
        const result = "fault" in part ? part.fault : await work.analyze(part.parcel);
        return unlessVoid(() => stepOf(part, result));
      };
    }
  } catch (error) {
    broken = faultOf(error);
  }
  yield async () => unlessVoid(() => ended(failed(broken ?? (hasWays ? undefined : lackOf(work.reading)))));
}
