import { isJsonObject, type JsonObject } from "../../beamng/notebook/types.js";
import { CornerfitError, invalidFile, placed, shown } from "../../errors.js";
import { MISSING, type Recording } from "../recording.js";
import { epochSeconds, parseDecimal, parseTime } from "../values.js";
import { timeReader } from "./find-time.js";

function finite(name: string, value: unknown): number {
  const number = typeof value === "string" ? parseDecimal(value) : value;
  if (Number.isFinite(number)) return number as number;
  const code = typeof value === "number" ? "non-finite" : "invalid-file";
  const fault = value === undefined ? "is missing" : `must be a finite number, got ${shown(value)}`;
  throw new CornerfitError(code, `${name} ${fault}.`);
}

const optional = (name: string, value: unknown): number => (value == null ? MISSING : finite(name, value));

function jsonTime(value: unknown): number {
  const seconds = typeof value === "string" ? parseTime(value) : MISSING;
  return Number.isNaN(seconds) ? epochSeconds(optional("the time", value)) : seconds;
}

/** A list of points is one track, and must not run on into another. */
function keepToOneTrack(recording: Recording, id: string): void {
  recording.name ??= id;
  recording.id = id;
  if (recording.name === id) return;
  const remedy = "give each track its own file, or use a table or GeoJSON";
  throw new CornerfitError("ambiguous-input", `a second track, ${shown(id)}, starts here; ${remedy}.`);
}

function addObject(recording: Recording, point: JsonObject, otherTime: number): void {
  const id = point.track_id ?? point.trackId;
  if (typeof id === "string" || typeof id === "number") keepToOneTrack(recording, String(id));
  const time = Number.isNaN(otherTime) ? jsonTime(point.ts ?? point.time ?? point.timestamp) : otherTime;
  const accuracy = optional("accuracy", point.accuracy);
  if (Array.isArray(point.pos)) {
    addPoint(recording, point.pos, time);
    return;
  }
  const place = isJsonObject(point.pos) ? point.pos : point;
  const lat = place.lat ?? place.latitude;
  const z = optional("z", place.z ?? place.ele ?? place.elevation ?? place.alt ?? place.altitude);
  if (lat === undefined) recording.add(finite("x", place.x), finite("y", place.y), z, time, accuracy);
  else {
    if (recording.length === 0) recording.coordinates = "degrees";
    recording.add(finite("lon", place.lon ?? place.lng ?? place.longitude), finite("lat", lat), z, time, accuracy);
  }
  const { speed, course = point.bearing ?? point.heading, lap } = point;
  if (typeof speed === "number") recording.set("speed", speed);
  if (typeof course === "number") recording.set("course", course);
  if (typeof lap === "number") recording.set("lap", lap);
  if (point.weight !== undefined) recording.weights[recording.length - 1] = finite("weight", point.weight);
}

/** Adds `[x, y, z?]`, `{x, y, z?}`, `{lat, lon}` or the recce's `{pos, ts}`. */
export function addPoint(recording: Recording, point: unknown, time = MISSING): void {
  if (isJsonObject(point)) addObject(recording, point, time);
  else if (Array.isArray(point)) {
    const inDegrees = recording.coordinates === "degrees";
    const x = finite(inDegrees ? "the longitude" : "x", point[0]);
    const y = finite(inDegrees ? "the latitude" : "y", point[1]);
    recording.add(x, y, optional("the height", point[2]), time);
  } else throw invalidFile(`a point must be [x, y] or {x, y}, got ${shown(point)}.`);
}

/** Fills an empty recording from a JSON list of points. `noun` is what a message calls one of them. */
export function pointList(recording: Recording, list: unknown, noun = "point", times?: unknown): Recording {
  // The game writes an empty list as {}.
  const points = isJsonObject(list) && Object.keys(list).length === 0 ? [] : list;
  if (!Array.isArray(points)) throw invalidFile(`the ${noun}s must be a list, got ${shown(list)}.`);
  const timed = Array.isArray(times) && times.length === points.length;
  const timeOf = timeReader(recording, (count) => points.slice(0, count));
  try {
    for (const point of points) addPoint(recording, point, timed ? jsonTime(times[recording.length]) : timeOf?.(point));
  } catch (error) {
    throw placed(`${noun} ${recording.length + 1}`, error);
  }
  return recording;
}
