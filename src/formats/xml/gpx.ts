import { counted, invalidFile } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { METRES_PER_HDOP, type Purpose, Recording, TrackList } from "../recording.js";
import { type Dialect, optionalXmlNumber, xmlNumber, xmlTime } from "./dialect.js";
import { PinList } from "./gpx-pins.js";

const isPoint = (name: string): boolean => name === "trkpt" || name === "rtept" || name === "wpt";
/** Metres, in the extensions of phone loggers. */
const ACCURACIES = new Set(["accuracy", "hacc", "accuracy_horizontal", "horizontalaccuracy"]);
const COURSES = new Set(["course", "bearing", "heading"]);

/** GPX 1.0 and 1.1: the tracks, or without any the routes. */
export function gpx(purpose: Purpose): Dialect {
  const [tracks, routes] = [new TrackList(), new TrackList()];
  const waypoints = new Recording("degrees");
  const pins = new PinList();
  let list: TrackList | undefined;
  let title: string | undefined;
  /** The recording whose last point is still open. */
  let current: Recording | undefined;

  function closeInPoint(recording: Recording, name: string, content: string, parent: string): void {
    const { length, z, time, accuracy } = recording;
    const last = length - 1;
    if (isPoint(name)) current = undefined;
    else if (name === "ele" && isPoint(parent)) z[last] = optionalXmlNumber(name, content);
    else if (name === "time" && isPoint(parent)) time[last] = xmlTime(content);
    else if (name === "hdop") accuracy[last] ||= METRES_PER_HDOP * optionalXmlNumber(name, content);
    else if (ACCURACIES.has(name)) accuracy[last] = Number.parseFloat(content);
    else if (name === "speed") recording.set("speed", Number.parseFloat(content));
    else if (COURSES.has(name)) recording.set("course", Number.parseFloat(content));
  }

  return {
    open(name, attributes) {
      if (name === "trk" || name === "rte") [list, title] = [name === "trk" ? tracks : routes, undefined];
      else if (name === "trkseg") list?.beginSegment();
      else if (name === "wpt" && purpose === "track") pins.begin(attributes);
      // Garmin's planners put the road between two route points in `rpt` elements.
      else if (isPoint(name) || name === "rpt") {
        const recording = name === "wpt" ? waypoints : (list?.segment ?? list?.beginSegment());
        recording?.add(xmlNumber("lon", attributes.lon), xmlNumber("lat", attributes.lat));
        current = name === "rpt" ? undefined : recording;
      }
    },
    close(name, content, parent) {
      if (current) closeInPoint(current, name, content, parent);
      else if (parent === "wpt") pins.describe(name, content);
      else if (name === "name" && (parent === "trk" || parent === "rte")) title = content.trim();
      else if (name === "trk" || name === "rte") {
        list?.endTrack(title, { speedScale: 1 });
        list = undefined;
      }
    },
    finish() {
      const [trk, rte] = [tracks.tracks, routes.tracks];
      if (rte.length > 0) trk[0]?.warnings.push(warning("routes-ignored", { routes: rte.length }));
      pins.giveTo([...trk, ...rte]);
      if (trk.length + rte.length > 0) return trk.length > 0 ? trk : rte;
      if (purpose === "points") return [waypoints];
      const only = pins.count > 0 ? `, only ${counted(pins.count, "waypoint")}` : "";
      throw invalidFile(`This GPX holds no track or route${only}.`);
    },
  };
}
