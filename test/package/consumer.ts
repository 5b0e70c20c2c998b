// A user's program, compiled against the installed package with no types but its own.
import { analyzeDriveline, CornerfitError, measureCorner, type Track } from "cornerfit";
import { readNotebook } from "cornerfit/beamng";
import { writeJson } from "cornerfit/formats";
import { analyzeBatch, loadTracks } from "cornerfit/node";

const lines = await loadTracks("stage.csv");
export const tracks: Track[] = lines.map((line) => analyzeDriveline(line, { detail: "more" }));
export const json: string = writeJson(tracks);
export const found: string[] = [];
for await (const { track, failure } of analyzeBatch("logs", { jobs: 2 }))
  found.push(failure ? failure.code : track.name);
export const isOurs = (error: unknown): boolean => error instanceof CornerfitError && error.code === "degenerate";

// Each entry point must refuse a mistake, which it would not if its types had decayed to `any`.
// @ts-expect-error
measureCorner("points");
// @ts-expect-error
readNotebook(1);
// @ts-expect-error
writeJson(1);
// @ts-expect-error
loadTracks(1);
