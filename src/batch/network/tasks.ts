import { CornerfitError } from "../../errors.js";
import { roadCount } from "../../network/join.js";
import { planParcels } from "../../network/parcel.js";
import type { Input } from "../input/find.js";
import { twice, type Workers } from "../pool.js";
import { type Fault, failedOutcome, faultOf, type Outcome, type Surroundings } from "../results.js";
import { stepsOf, type Task } from "../tasks.js";
import { lackOfRoutes } from "./candidates.js";
import { Loader, type Network, Unreadable } from "./load.js";
import { Shelf } from "./shelf.js";

/**
 * A task for each parcel of a network after the first `done`, and one for its end. A run that goes on from an earlier
 * one reads and joins the network again, which is a small part of the work. `asFile` analyses a file that is no map.
 */
export async function* networkTasks(
  network: Input,
  workers: Workers,
  around: Surroundings,
  asFile: Task,
  done = 0,
): AsyncGenerator<Task> {
  const { path: source, index: input, start, size } = network;
  const { failed, ended, unlessVoid, isVoid } = stepsOf(network);
  const shelf = new Shelf(around.folder);
  try {
    const loader = new Loader(network, workers, shelf, around);
    const loaded: Network | Fault | undefined = await loader.load().catch((error) => {
      // What an earlier run could read is not lost to a passing lack, as of memory.
      if (done > 0 && error instanceof CornerfitError) throw error;
      if (error instanceof Unreadable) return error.fault;
      if (error instanceof CornerfitError) return faultOf(error);
      throw error;
    });
    if (!loaded) return yield asFile;
    const lost: Outcome[] = done > 0 ? [] : loader.faults.flatMap(failed);
    if ("code" in loaded) return yield async () => unlessVoid(() => ended([...lost, ...failed(loaded)]));

    const { roads, routes } = loaded;
    let count = 0;
    for (const { share, pack } of planParcels(roads, routes)) {
      if (isVoid()) break;
      if (++count <= done) continue;
      const task = { source, parcel: pack(shelf.recordOf), isAlone: roadCount(roads) === 1 };
      const [before, next] = [lost.splice(0), { input, slice: count }];
      yield async () => {
        const result = await twice(() => workers.run("analyzeParcel", task));
        const outcomes = [...before, "code" in result ? failedOutcome(source, null, result) : result];
        return unlessVoid(() => ({ input, done: start + share * size, outcomes, next }));
      };
    }
    yield async () => unlessVoid(() => ended([...lost, ...failed(lackOfRoutes(routes))]));
  } finally {
    shelf.close();
  }
}
