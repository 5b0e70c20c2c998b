import type { TaskReply, TaskRequest, Tasks } from "./worker.js";

/** The bundle of worker.ts, which the build puts here. A page on disk may start a worker only from a blob. */
declare const WORKER_SOURCE: string;

let worker: Worker | undefined;

/** Runs one of the worker's tasks. It fails with what `failureOf` takes. */
export function inBackground<Name extends keyof Tasks>(
  task: Name,
  ...values: Parameters<Tasks[Name]>
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  return new Promise((resolve, reject) => {
    worker ??= new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
    worker.onerror = ({ message = "its worker did not start" }) => {
      worker = undefined;
      reject(new Error(`The page cannot analyse in this browser: ${message}.`));
    };
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<TaskReply>) => {
      port1.close();
      if ("failure" in data) reject(data.failure);
      else resolve(data.result as Awaited<ReturnType<Tasks[Name]>>);
    };
    worker.postMessage({ task, values } satisfies TaskRequest, [port2]);
  });
}
