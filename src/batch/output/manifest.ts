import { packageVersion } from "../../node/package.js";
import type { Input } from "../input/find.js";
import type { Settings } from "../options.js";

const JOURNAL_VERSION = 6;

/** All that decides a batch's rows. Each input is its path, then its size and time. */
export interface Manifest {
  version: string;
  options: Record<string, unknown>;
  inputs: [string, string][];
}

export function manifestOf(inputs: readonly Input[], { analysis, reading, output }: Settings): Manifest {
  return {
    version: `${packageVersion()} ${JOURNAL_VERSION}`,
    options: { ...analysis, ...reading, ...output },
    inputs: inputs.map(({ path, size, modified }) => [path, `${size} ${modified}`]),
  };
}

/** Why the rows that one batch began cannot be finished by another, if they cannot. */
export function differenceOf(before: Manifest | undefined, now: Manifest): string | undefined {
  if (before?.version !== now.version) return "another version of cornerfit began this batch";
  const differs = (name: string): boolean => JSON.stringify(before.options[name]) !== JSON.stringify(now.options[name]);
  const options = Object.keys(now.options).filter(differs);
  if (options.length > 0) return `the options have changed (${options.join(", ")})`;
  const [old, present] = [new Map(before.inputs), new Map(now.inputs)];
  for (const path of old.keys()) if (!present.has(path)) return `${path} is no longer an input`;
  for (const [path, state] of present) {
    if (old.get(path) !== state) return old.has(path) ? `${path} has changed` : `${path} is a new input`;
  }
  return String(before.inputs) === String(now.inputs) ? undefined : "the inputs are in another order";
}
