// NMEA 0183. The parsers on npm read a blank course as north or drop a time's milliseconds, so the four sentences
// that carry a fix are read here.

import { counted, invalidFile } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { decodedText } from "../detect-format.js";
import { KNOTS } from "../motion.js";
import { type Content, METRES_PER_HDOP, MISSING, Recording } from "../recording.js";
import { DAY, parseClockDigits, parseDecimal } from "../values.js";

/** A talker that starts with P is a maker's own, with other fields. */
const SENTENCE = /\$([A-OQ-Z][A-Z](?:RMC|GGA|GLL|VTG),[^*$\n]*)(\*[\dA-Fa-f]{0,2})?/g;
/** Where each sentence has its time and its latitude, and the field and values that say it has no fix. */
const LAYOUTS: Record<string, { time: number; lat: number; status: number; noFix: RegExp }> = {
  RMC: { time: 1, lat: 3, status: 2, noFix: /V/ },
  GGA: { time: 1, lat: 2, status: 6, noFix: /0/ },
  GLL: { time: 5, lat: 1, status: 6, noFix: /V/ },
};

function checksumOf(body: string): number {
  let sum = 0;
  for (let i = 0; i < body.length; i++) sum ^= body.charCodeAt(i);
  return sum;
}

/** From degrees and minutes run together, as in 4807.038. */
function degreesOf(cell = "", hemisphere = "", most: number): number {
  const digits = parseDecimal(cell);
  const degrees = Math.floor(digits / 100) + (digits % 100) / 60;
  if (!(degrees <= most && /^[NSEW]$/.test(hemisphere))) return MISSING;
  return hemisphere === "S" || hemisphere === "W" ? -degrees : degrees;
}

/** Gathers the sentences that share a time into one point. */
class Fixes {
  readonly recording = new Recording("degrees");
  /** The Unix time of the first midnight, once a sentence has given a date. */
  midnight?: number;
  unfixed = 0;
  bad = 0;
  #latest = MISSING;
  #hasFix = false;
  /** The sentences that the last point has had. */
  readonly #types = new Set<string>();

  constructor(readonly takesVoidFixes: boolean) {}

  read(cells: readonly string[]): void {
    const { recording } = this;
    const type = cells[0].slice(2);
    const number = (index: number): number => parseDecimal(cells[index] ?? "");
    if (type !== "VTG") this.#place(cells, LAYOUTS[type]);
    if (!this.#hasFix) return;
    const last = recording.length - 1;
    if (type === "GGA")
      [recording.z[last], recording.accuracy[last]] = [number(9), METRES_PER_HDOP * number(8) || MISSING];
    else if (type === "RMC") {
      recording.set("speed", number(7));
      recording.set("course", number(8));
      if (this.midnight === undefined) this.#date(cells[9] ?? "");
    } else if (type === "VTG" && cells[2] === "T" && !(recording.speed[last] >= 0 && recording.course[last] >= 0)) {
      recording.set("speed", number(5));
      recording.set("course", number(1));
    }
  }

  #place(cells: readonly string[], { time, lat, status, noFix }: (typeof LAYOUTS)[string]): void {
    const seconds = parseClockDigits(cells[time] ?? "", this.#latest);
    const [north, east] = [degreesOf(cells[lat], cells[lat + 1], 90), degreesOf(cells[lat + 2], cells[lat + 3], 180)];
    const { recording } = this;
    const last = recording.length - 1;
    this.#hasFix = (this.takesVoidFixes || !noFix.test(cells[status] ?? "")) && !Number.isNaN(north + east);
    if (!this.#hasFix) {
      this.unfixed++;
      return;
    }
    // Some fast receivers give only whole seconds, so a sentence that comes again begins another fix.
    if ((seconds !== recording.time[last] && !Number.isNaN(seconds)) || this.#types.has(cells[0]) || last < 0) {
      recording.add(east, north, MISSING, seconds);
      this.#types.clear();
    }
    this.#types.add(cells[0]);
    if (!Number.isNaN(seconds)) this.#latest = seconds;
  }

  #date(cell: string): void {
    const [day, month, year] = /^(\d\d)(\d\d)(\d\d)$/.exec(cell)?.slice(1).map(Number) ?? [];
    if (!day || Number.isNaN(this.#latest)) return;
    this.midnight =
      Date.UTC(year + (year < 80 ? 2000 : 1900), month - 1, day) / 1000 - DAY * Math.floor(this.#latest / DAY);
  }
}

function fixesIn(text: string, takesVoidFixes: boolean): Fixes {
  // Where sentences have checksums, one without was cut short.
  const hasChecksums = /\*[\dA-F]{2}/i.test(text.slice(0, 4096));
  const fixes = new Fixes(takesVoidFixes);
  for (const [, body, checksum] of text.matchAll(SENTENCE)) {
    if (checksum ? checksum.length < 3 || Number.parseInt(checksum.slice(1), 16) !== checksumOf(body) : hasChecksums)
      fixes.bad++;
    else fixes.read(body.trimEnd().split(","));
  }
  return fixes;
}

export function read(content: Content): Recording[] {
  const text = decodedText(content);
  let fixes = fixesIn(text, false);
  // A converter that knows nothing of the fixes' quality marks them all void.
  if (fixes.recording.length === 0) {
    fixes = fixesIn(text, true);
    fixes.recording.warnings.push(warning("void-fixes", {}));
  }
  const { recording, midnight = 0, unfixed, bad } = fixes;
  const dropped = `${counted(bad, "sentence")} with a bad checksum`;
  const skipped = `${counted(unfixed, "sentence")} without a fix`;
  if (recording.length === 0) throw invalidFile(`This NMEA log holds no position; it has ${skipped} and ${dropped}.`);
  if (bad > 0) recording.warnings.push(warning("bad-checksums", { sentences: bad }));
  if (unfixed > 0) recording.warnings.push(warning("missing-positions", { count: unfixed, of: "sentence" }));
  for (let i = 0; i < recording.length; i++) recording.time[i] += midnight;
  recording.speedScale = KNOTS;
  return [recording];
}
