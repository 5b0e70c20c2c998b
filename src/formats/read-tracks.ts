import type { Driveline } from "../driveline/driveline.js";
import { invalidFile, within } from "../errors.js";
import { read as assetto } from "./assetto/read.js";
import { type FilePoints, pointsIn, polylinesIn, type Taker, trackNameOf, tracksIn } from "./choose-tracks.js";
import { checkInput, type Format, formatOf, isPacked } from "./detect-format.js";
import { read as fit } from "./fit/read.js";
import { read as json } from "./json/read.js";
import { read as lineTable } from "./line-table/read.js";
import { read as nmea } from "./nmea/read.js";
import { read as pbf } from "./pbf/read.js";
import { read as rbr } from "./rbr/read.js";
import { type ReadOptions, readSettings } from "./read-options.js";
import type { Content, Purpose, Reader } from "./recording.js";
import { read as table } from "./table/read.js";
import { unpack } from "./unpack.js";
import { read as vbo } from "./vbo/read.js";
import { read as xml } from "./xml/read.js";

function parquet(): never {
  throw invalidFile(
    "This is Parquet, whose lines loadTracks and the commands read, and whose points cornerfit batch reads.",
  );
}

const READERS: Record<Format, Reader> = {
  fit,
  json,
  "line-table": lineTable,
  nmea,
  parquet,
  pbf,
  rbr,
  assetto,
  table,
  vbo,
  xml,
};

export function read<T>(input: Content, options: ReadOptions, purpose: Purpose, take: Taker<T>): T {
  const settings = readSettings(options);
  const work = (): T => {
    checkInput(input);
    const content = isPacked(input) ? unpack(input) : input;
    return take(content, READERS[formatOf(content)](content, settings, purpose), settings, trackNameOf(settings.name));
  };
  return settings.name ? within(settings.name, work) : work();
}

/** Every track in a file's content, in metres and uncleaned. The format is judged from the content. */
export function readTracks(input: string | Uint8Array, options: ReadOptions = {}): Driveline[] {
  return read(input, options, "track", tracksIn);
}

/** Every line in a file's content as a shape, for `fitPolyline`. Bare x and y may be in any unit. */
export function readPolylines(input: string | Uint8Array, options: ReadOptions = {}): Driveline[] {
  return read(input, options, "polyline", polylinesIn);
}

/** The points in a file's content, for a circle fit. */
export function readPoints(input: string | Uint8Array, options: ReadOptions = {}): FilePoints {
  return read(input, options, "points", pointsIn);
}
