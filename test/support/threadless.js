import { Tinypool } from "tinypool";
import { afterAll, beforeAll, vi } from "vitest";
import { Workers } from "../../dist/src/batch/pool.js";

let loading;

/** A fresh copy of the worker's module, which reads its settings as it loads and guards its thread's exit. */
async function loadWorker(settings) {
  const data = vi.spyOn(Tinypool, "workerData", "get").mockReturnValue(structuredClone(settings));
  const before = process.listeners("exit");
  const worker = await import(
    /* @vite-ignore */ `${new URL("../../dist/src/batch/worker.js", import.meta.url)}?${Math.random()}`
  );
  for (const listener of process.listeners("exit")) if (!before.includes(listener)) process.off("exit", listener);
  data.mockRestore();
  return worker;
}

function poolOnThisThread() {
  const worker = Promise.resolve(loading).then(() => loadWorker(this.settings));
  loading = worker;
  async function perform(task, name) {
    const result = await (await worker)[name](task);
    const transfer = result[Tinypool.transferableSymbol];
    return structuredClone(transfer ? result[Tinypool.valueSymbol] : result, { transfer });
  }
  let latest;
  return {
    // Like a thread of the pool, it takes one task at a time.
    run(task, { name }) {
      const copy = structuredClone(task);
      latest = Promise.allSettled([latest]).then(() => perform(copy, name));
      return latest;
    },
    destroy: () => worker.then(() => {}),
  };
}

/** Runs this file's batches without threads, which take longer to start than the work. A subprocess has real ones. */
export function withoutThreads() {
  let spy;
  beforeAll(() => {
    spy = vi.spyOn(Workers.prototype, "startPool").mockImplementation(poolOnThisThread);
  });
  afterAll(() => spy.mockRestore());
}
