import { checkOptionNames } from "../options.js";
import { findInputs } from "./input/find.js";
import { BATCH_OPTIONS, type BatchOptions, jobsOf, settingsOf, surroundingsOf } from "./options.js";
import { Workers } from "./pool.js";
import type { BatchResult } from "./results.js";
import { batchSteps } from "./steps.js";

/**
 * Analyses every track of some files, folders, globs and long tables on worker threads. It yields each track or
 * failure in the order of the inputs, and reads only a little ahead of the caller.
 */
export async function* analyzeBatch(
  inputs: string | readonly string[],
  options: BatchOptions = {},
): AsyncGenerator<BatchResult, void, undefined> {
  checkOptionNames(options, BATCH_OPTIONS);
  const settings = settingsOf(options);
  const around = surroundingsOf(options);
  const found = await findInputs(inputs);
  const workers = new Workers(jobsOf(options), settings, found, options.signal);
  try {
    for await (const { outcomes } of batchSteps(found, workers, around)) {
      for (const result of outcomes.flatMap(({ results }) => results)) {
        options.signal?.throwIfAborted();
        yield result;
      }
    }
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error;
  } finally {
    await workers.close();
  }
}
