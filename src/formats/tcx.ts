import { CornerfitError } from "../errors.js";
import { checkTrackCount } from "./limits.js";
import { MISSING, Recording } from "./recording.js";
import { joinSegments } from "./segments.js";
import { type Dialect, optionalXmlNumber, xmlNumber, xmlTime } from "./xml-dialect.js";

/** Each activity and each course is a track. Trackpoints without a position hold only other sensors' readings. */
export function tcx(): Dialect {
  const tracks: Recording[] = [];
  const segments: Recording[] = [];
  let title: string | undefined;
  let lat: string | undefined;
  let lon: string | undefined;
  let [z, time] = [MISSING, MISSING];
  const isTrack = (name: string): boolean => name === "activity" || name === "course";

  return {
    open(name) {
      if (name === "trackpoint") [lat, lon, z, time] = [undefined, undefined, MISSING, MISSING];
      else if (name === "track") segments.push(new Recording("degrees"));
      else if (isTrack(name)) title = undefined;
    },
    close(name, content, parent) {
      if (name === "latitudedegrees") lat = content;
      else if (name === "longitudedegrees") lon = content;
      else if (name === "altitudemeters") z = optionalXmlNumber("AltitudeMeters", content);
      else if (name === "time" && parent === "trackpoint") time = xmlTime(content);
      else if (name === "trackpoint" && (lat ?? lon) !== undefined) {
        segments.at(-1)?.add(xmlNumber("LongitudeDegrees", lon), xmlNumber("LatitudeDegrees", lat), z, time);
      } else if ((name === "name" || name === "id") && isTrack(parent)) title = content.trim();
      else if (isTrack(name)) {
        for (const part of joinSegments(segments.splice(0), title)) checkTrackCount(tracks.push(part));
      }
    },
    finish() {
      if (tracks.length > 0) return tracks;
      throw new CornerfitError("invalid-file", "This TCX holds no activity or course with positions.");
    },
  };
}
