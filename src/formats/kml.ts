import { CornerfitError, shown } from "../errors.js";
import { checkTrackCount } from "./limits.js";
import { lineAt } from "./lines.js";
import { MISSING, type Purpose, Recording } from "./recording.js";
import { joinSegments } from "./segments.js";
import { type Dialect, EarlierFault, xmlNumber, xmlTime } from "./xml-dialect.js";

function addTuple(recording: Recording, values: readonly string[], time = MISSING): void {
  if (values.length > 3) {
    throw new CornerfitError("invalid-file", `a point must be longitude,latitude,height, got ${shown(values.join())}.`);
  }
  const [lon, lat, height] = values;
  const z = height ? xmlNumber("the height", height) : MISSING;
  recording.add(xmlNumber("the longitude", lon), xmlNumber("the latitude", lat), z, time);
}

function addTuples(recording: Recording, content: string): Recording {
  for (const tuple of content.matchAll(/[^\s,]+(?:[ \t]*,[ \t]*[^\s,]+){0,3}/g)) {
    try {
      addTuple(recording, tuple[0].split(","));
    } catch (error) {
      if (!(error instanceof CornerfitError)) throw error;
      throw new EarlierFault(error, lineAt(content, content.length) - lineAt(content, tuple.index));
    }
  }
  return recording;
}

/** Each placemark with a line or a `gx:Track` is a track. Without any, the outlines of polygons are laps. */
export function kml(purpose: Purpose): Dialect {
  const found = { lines: [] as Recording[], rings: [] as Recording[] };
  const segments = { lines: [] as Recording[], rings: [] as Recording[] };
  const pins = new Recording("degrees");
  let title: string | undefined;
  let inHole = false;
  let times: number[] = [];
  let places: string[] = [];

  function closeTrack(): void {
    const recording = new Recording("degrees");
    places.forEach((place, i) => {
      if (place !== "") addTuple(recording, place.split(/[\s,]+/), times.length === places.length ? times[i] : MISSING);
    });
    segments.lines.push(recording);
  }

  function closePlacemark(): void {
    for (const kind of ["lines", "rings"] as const) {
      for (const part of joinSegments(segments[kind].splice(0), title)) {
        // A line drawn on the ground has 0 for every height.
        if (!part.z.some(Boolean)) part.z.fill(MISSING);
        checkTrackCount(found[kind].push(part));
      }
    }
    title = undefined;
  }

  return {
    open(name) {
      if (name === "track") [times, places] = [[], []];
      else if (name === "innerboundaryis") inHole = true;
    },
    close(name, content, parent) {
      if (name === "coordinates") {
        if (parent === "linestring") segments.lines.push(addTuples(new Recording("degrees"), content));
        else if (parent === "linearring" && !inHole) segments.rings.push(addTuples(new Recording("degrees"), content));
        else if (parent === "point" && purpose === "points") addTuples(pins, content);
      } else if (name === "when" && parent === "track") times.push(xmlTime(content));
      else if (name === "coord" && parent === "track") places.push(content.trim());
      else if (name === "track") closeTrack();
      else if (name === "innerboundaryis") inHole = false;
      else if (name === "name" && parent === "placemark") title = content.trim();
      else if (name === "placemark" || name === "kml") closePlacemark();
    },
    finish() {
      const { lines, rings } = found;
      if (lines.length + rings.length > 0) return lines.length > 0 ? lines : rings;
      if (purpose === "points") return [pins];
      throw new CornerfitError("invalid-file", "This KML holds no LineString or gx:Track.");
    },
  };
}
