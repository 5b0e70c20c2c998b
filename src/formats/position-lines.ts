// A live feed of positions, a line at a time: NMEA sentences, or JSON objects such as gpsd's.

import type { Position } from "../codriver/codriver.js";
import { invalidFile, shown } from "../errors.js";
import { inAxes, OWN_AXES } from "./axes.js";
import { KNOTS } from "./motion.js";
import { epochsOf } from "./nmea/epochs.js";
import { hasChecksum, soundSentences } from "./nmea/read.js";
import { DAY, epochSeconds, isNumeric, parseTime } from "./values.js";

/** A position, or only the time of a report that has none. */
export type Report = Position | { time: number };

export const isPosition = (report: Report): report is Position => "x" in report || "lat" in report;

const KEYS = { lat: ["lat", "latitude"], lon: ["lon", "lng", "longitude"], accuracy: ["accuracy"] };

function numberAt(object: Record<string, unknown>, keys: readonly string[]): number | undefined {
  const key = keys.find((each) => object[each] !== undefined && object[each] !== null);
  if (key === undefined) return undefined;
  const value = object[key];
  if (typeof value === "number" || (typeof value === "string" && isNumeric(value))) return Number(value);
  throw invalidFile(`${shown(key)} must be a number, got ${shown(value)}.`);
}

export class PositionLines {
  readonly #axes: string;
  readonly #clock: () => number;
  #hasChecksums = false;
  #last = { time: Number.NaN, lat: Number.NaN, lon: Number.NaN };

  /** `clock` gives the time of a position that comes without one. */
  constructor(clock: () => number, axes = OWN_AXES) {
    this.#clock = clock;
    this.#axes = axes;
  }

  /** Undefined for a line that says nothing new of the position. It throws for one that cannot be read. */
  read(line: string): Report | undefined {
    const text = line.trim();
    if (text.startsWith("{")) return this.#json(text);
    if (/[$!][A-Z]{4}/.test(text)) return this.#nmea(text);
    if (text === "") return undefined;
    throw invalidFile(`Expected an NMEA sentence or a JSON object, got ${shown(text)}.`);
  }

  /** A fix is passed on with its first sentence, since waiting for the rest would make it late. */
  #nmea(text: string): Report | undefined {
    const counts = { bad: 0 };
    this.#hasChecksums ||= hasChecksum(text);
    const [epoch] = epochsOf(soundSentences(text, counts, this.#hasChecksums), false);
    if (counts.bad > 0) throw invalidFile("The sentence has a bad checksum.");
    if (!epoch?.sentences) return undefined;
    const { clock, lat, lon, speed, accuracy, isVoid } = epoch;
    const last = this.#last;
    const isPlaced = !isVoid && !Number.isNaN(lat);
    // A sentence without a time cannot join those with one, as it would be on another clock.
    if (Number.isNaN(clock)) return isPlaced && Number.isNaN(last.time) ? { time: this.#clock(), lat, lon } : undefined;
    const time = clock + DAY * (Math.round((last.time - clock) / DAY) || 0);
    if (!isPlaced) return { time };
    if (time === last.time && lat === last.lat && lon === last.lon) return undefined;
    this.#last = { time, lat, lon };
    return { time, lat, lon, speed: speed * KNOTS, accuracy };
  }

  #json(text: string): Report | undefined {
    let object: Record<string, unknown>;
    try {
      object = JSON.parse(text);
    } catch (cause) {
      throw invalidFile("The line is not whole JSON.", { cause });
    }
    const isGpsd = typeof object.class === "string";
    if (isGpsd && (object.class !== "TPV" || object.time === undefined)) return undefined;
    const time = this.#timeOf(object.time ?? object.timestamp);
    const [lat, lon, accuracy] = Object.values(KEYS).map((keys) => numberAt(object, keys));
    const [x, y, z, speed] = ["x", "y", "z", "speed"].map((key) => numberAt(object, [key]));
    const degrees = lat !== undefined && lon !== undefined ? { lat, lon } : undefined;
    if (isGpsd && (!degrees || Number(object.mode) < 2)) return { time };
    if (x !== undefined && y !== undefined) return { time, ...this.#turned(x, y, z), ...degrees, speed, accuracy };
    if (degrees) return { time, ...degrees, speed, accuracy };
    throw invalidFile("The object needs x and y, or lat and lon.");
  }

  #turned(x: number, y: number, z = Number.NaN): { x: number; y: number } {
    const place = inAxes({ x: Float64Array.of(x), y: Float64Array.of(y), z: Float64Array.of(z) }, this.#axes, false);
    return { x: place.x[0], y: place.y[0] };
  }

  #timeOf(value: unknown): number {
    if (value === undefined || value === null) return this.#clock();
    const text = String(value);
    const time = isNumeric(text) ? epochSeconds(Number(text)) : parseTime(text, this.#last.time);
    if (!Number.isFinite(time)) throw invalidFile(`The time must be seconds or a date, got ${shown(value)}.`);
    this.#last.time = time;
    return time;
  }
}
