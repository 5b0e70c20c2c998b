import type { Driveline } from "../driveline/driveline.js";
import { CornerfitError, placed, shown } from "../errors.js";
import { type Warning, warning } from "../messages/warnings.js";

/**
 * Does `work` on each track of `file`, and gives the results with their lines. A track that it fails on is left out
 * with a warning on the first result, unless that leaves none.
 */
export function eachTrack<Result extends { warnings: readonly Warning[] }>(
  file: string,
  given: readonly Driveline[],
  work: (line: Driveline) => Result,
): { results: Result[]; lines: Driveline[] } {
  const results: Result[] = [];
  const lines: Driveline[] = [];
  const failures: { track?: string; error: CornerfitError }[] = [];
  for (const line of given) {
    try {
      results.push(work(line));
      lines.push(line);
    } catch (error) {
      if (!(error instanceof CornerfitError)) throw error;
      failures.push({ track: line.id ?? line.name, error });
    }
  }
  if (results.length === 0) {
    const [{ track, error }] = failures;
    throw placed(given.length > 1 ? `${file}: track ${shown(track)}` : file, error);
  }
  const skipped = failures.map(({ track, error }) => warning("track-skipped", { track, cause: error.phrase }));
  results[0] = { ...results[0], warnings: [...results[0].warnings, ...skipped] };
  return { results, lines };
}
