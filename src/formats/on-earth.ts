import { checkTracks, startsOf, type Track } from "../analysis/track.js";
import { ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { CornerfitError, invalidArgument, shown } from "../errors.js";
import { ANALYZE_OPTIONS } from "../notes/options.js";
import { checkOptionNames, pickOptions } from "../options.js";
import { type Line, roadThrough } from "../road/create.js";
import { type Road, samplesOf } from "../road/road.js";

/** The road of each track, for a `format` that needs degrees. `lines[i]` is the line or road that gave `tracks[i]`. */
export function roadsOnEarth(
  format: string,
  tracks: readonly Track[],
  lines: readonly Line[],
  options: RoadOptions,
): Road[] {
  checkTracks(tracks);
  checkOptionNames(options, ANALYZE_OPTIONS);
  if (lines?.length !== tracks.length)
    throw invalidArgument(`the line that each of ${tracks.length} tracks came from`, lines);
  return tracks.map((track, t) => {
    const road = roadThrough(startsOf(track.pacenotes), lines[t], pickOptions(options, ROAD_OPTIONS));
    if (!samplesOf(road).lat || !samplesOf(road).lon) {
      const cause = `${format} needs latitude and longitude, and ${shown(track.name)} is in metres`;
      throw new CornerfitError("invalid-option", `${cause}; write JSON or CSV instead.`);
    }
    if (Math.abs(road.length - track.length) > road.step) {
      throw new CornerfitError("invalid-argument", `${shown(track.name)} came from another line or another lap.`);
    }
    return road;
  });
}
