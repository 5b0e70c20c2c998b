import { dirname, join, resolve } from "node:path";
import type { Driveline } from "../driveline/driveline.js";
import { invalidFile, placed } from "../errors.js";
import { type FilePoints, pointsIn, polylinesIn, type Taker, trackNameOf, tracksIn } from "../formats/choose-tracks.js";
import { type Format, formatOf, isPacked } from "../formats/detect-format.js";
import { type ReadOptions, readSettings } from "../formats/read-options.js";
import type { Found, Purpose, Reader } from "../formats/recording.js";
import * as table from "../formats/table/read.js";
import { checkPath, inputName, readBytes, STANDARD_STREAM } from "./files.js";
import { missionIn, namesIn } from "./mission.js";

type AsyncReader = (...given: Parameters<Reader>) => Found | Promise<Found>;

/** Unlike `readTracks`, this loads only the code that a file needs, and may wait for it. */
const READERS: Record<Format, () => { read: AsyncReader } | Promise<{ read: AsyncReader }>> = {
  assetto: () => import("../formats/assetto/read.js"),
  fit: () => import("../formats/fit/read.js"),
  json: () => import("../formats/json/read.js"),
  "line-table": () => import("../formats/line-table/read.js"),
  nmea: () => import("../formats/nmea/read.js"),
  parquet: () => import("../formats/parquet/read.js"),
  pbf: () => import("../formats/pbf/read.js"),
  rbr: () => import("../formats/rbr/read.js"),
  table: () => table,
  vbo: () => import("../formats/vbo/read.js"),
  xml: () => import("../formats/xml/read.js"),
};

function trackFile(path: string): string {
  const mission = missionIn(path);
  if (!mission) return path;
  if (mission.drivelinePath) return mission.drivelinePath;
  const files = "drivelineSpline.json, finalDriveline.json or recce/primary/driveline.json";
  throw invalidFile(`${path}: the mission has no ${files}.`);
}

export async function load<T>(path: string, options: ReadOptions, purpose: Purpose, take: Taker<T>): Promise<T> {
  checkPath(path);
  const settings = readSettings(options);
  const file = trackFile(path);
  const bytes = await readBytes(file);
  try {
    const content = isPacked(bytes) ? (await import("../formats/unpack.js")).unpack(bytes) : bytes;
    const { read } = await READERS[formatOf(content)]();
    const name = trackNameOf(settings.name ?? (file === STANDARD_STREAM ? undefined : resolve(file)));
    return take(content, await read(content, settings, purpose), settings, name);
  } catch (error) {
    throw placed(settings.name ?? inputName(file), error);
  }
}

/** A Richard Burns Rally line takes its controls from the pacenotes.ini beside it. */
export async function withControlsBeside(path: string, lines: Driveline[]): Promise<Driveline[]> {
  if (!lines[0]?.odometer || !/\.ini(?:\.gz)?$/i.test(path)) return lines;
  const name = namesIn(dirname(path)).find((each) => each.toLowerCase() === "pacenotes.ini");
  if (name === undefined) return lines;
  const file = join(dirname(path), name);
  const { withControls } = await import("../formats/rbr/controls.js");
  return [withControls(lines[0], await readBytes(file), file)];
}

/** Every track in a file, a mission folder or standard input (`-`). */
export async function loadTracks(path: string, options: ReadOptions = {}): Promise<Driveline[]> {
  return withControlsBeside(path, await load(path, options, "track", tracksIn));
}

/** Every line in a file as a shape, for `fitPolyline`. Bare x and y may be in any unit. */
export function loadPolylines(path: string, options: ReadOptions = {}): Promise<Driveline[]> {
  return load(path, options, "polyline", polylinesIn);
}

/** The points in a file or standard input (`-`), for a circle fit. */
export function loadPoints(path: string, options: ReadOptions = {}): Promise<FilePoints> {
  return load(path, options, "points", pointsIn);
}
