import { counted, invalidFile } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { type Purpose, Recording, TrackList } from "../recording.js";
import { type Dialect, xmlNumber } from "./dialect.js";
import { PinList } from "./gpx-pins.js";
import { gpxPattern, isPoint, readElement } from "./gpx-point.js";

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
    if (isPoint(name)) current = undefined;
    else readElement(recording, name, content, parent);
  }

  return {
    open(name, attributes) {
      if (name === "trk" || name === "rte") [list, title] = [name === "trk" ? tracks : routes, undefined];
      else if (name === "trkseg") list?.beginSegment();
      else if (name === "wpt" && purpose !== "points") pins.begin(attributes);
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
    points: { segment: () => list?.segment, patternOf: gpxPattern },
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
