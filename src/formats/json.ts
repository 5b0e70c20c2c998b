import type { Analysis, Track } from "../analysis/types.js";

/** The JSON of `cornerfit analyze`. */
export function writeJson(tracks: readonly Track[]): string {
  const analysis: Analysis = { schemaVersion: 1, tracks: [...tracks] };
  return `${JSON.stringify(analysis, null, 2)}\n`;
}
