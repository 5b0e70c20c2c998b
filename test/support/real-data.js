import { describe, it } from "vitest";
import { hasRealData, NO_REAL_DATA } from "../../bench/real-data.js";

export * from "../../bench/real-data.js";

/** A suite that needs the real files. Without them its body does not run, and it says why. */
export function describeWithRealData(name, body) {
  if (hasRealData) return describe(name, body);
  console.warn(`Skipped "${name}": ${NO_REAL_DATA}.`);
  return it.skip(`${name}: ${NO_REAL_DATA}`);
}
