import { counted, invalidFile } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { decodedText } from "../detect-format.js";
import { KNOTS } from "../motion.js";
import { type Content, Recording } from "../recording.js";
import { DAY } from "../values.js";
import { epochsOf } from "./epochs.js";

/** A talker that starts with P is a maker's own, with other fields. */
const SENTENCE = /\$([A-OQ-Z][A-Z](?:RMC|GGA|GNS|GLL|VTG|ZDA),[^*$\n]*)(\*[\dA-Fa-f]{0,2})?/g;
/** So much of each end shows how a log is written. */
const END_CHARACTERS = 4096;
/** A log runs forwards, so a clock that goes back by more than this has reached the next day. */
const MOST_SECONDS_BACK = 3600;

function checksumOf(body: string): number {
  let sum = 0;
  for (let i = 0; i < body.length; i++) sum ^= body.charCodeAt(i);
  return sum;
}

export const hasChecksum = (text: string): boolean => /\*[\dA-F]{2}/i.test(text.slice(0, END_CHARACTERS));

/** Where sentences have checksums, one without was cut short. */
export function* soundSentences(
  text: string,
  counts: { bad: number },
  hasChecksums = hasChecksum(text),
): Generator<string> {
  for (const { 1: body, 2: checksum } of text.matchAll(SENTENCE)) {
    if (checksum ? checksum.length < 3 || Number.parseInt(checksum.slice(1), 16) !== checksumOf(body) : hasChecksums)
      counts.bad++;
    else yield body.trimEnd();
  }
}

function vtgLeads(text: string): boolean {
  const isVtg = (sentence = ""): boolean => sentence.startsWith("VTG", 3);
  const [first, last] = [text.slice(0, END_CHARACTERS), text.slice(-END_CHARACTERS)].map((end) => end.match(SENTENCE));
  return isVtg(first?.[0]) && !isVtg(last?.at(-1));
}

function midnightOf(date: string): number {
  const [day, month, year] = /^(\d\d)(\d\d)(\d\d|\d{4})$/.exec(date)?.slice(1).map(Number) ?? [];
  return day ? Date.UTC(year + (year < 80 ? 2000 : year < 100 ? 1900 : 0), month - 1, day) / 1000 : Number.NaN;
}

/** Turns clock readings into Unix times. A fix without a date follows on from the one before. */
function addDates(time: number[], midnights: readonly number[]): void {
  const dated = midnights.findIndex((midnight, i) => !Number.isNaN(midnight + time[i]));
  let earliest = dated < 0 ? 0 : midnights[dated] + time[dated] + MOST_SECONDS_BACK - DAY;
  for (let i = 0; i < time.length; i++) {
    time[i] += Number.isNaN(midnights[i]) ? DAY * Math.ceil((earliest - time[i]) / DAY) : midnights[i];
    if (!Number.isNaN(time[i])) earliest = time[i] - MOST_SECONDS_BACK;
  }
}

function fixesIn(text: string, takesVoidFixes: boolean): { recording: Recording; unfixed: number; bad: number } {
  const recording = Object.assign(new Recording("degrees"), { speedScale: KNOTS });
  const midnights: number[] = [];
  const counts = { unfixed: 0, bad: 0 };
  let [date, midnight] = ["", Number.NaN];
  for (const epoch of epochsOf(soundSentences(text, counts), vtgLeads(text))) {
    if (Number.isNaN(epoch.lat) || (epoch.isVoid && !takesVoidFixes)) counts.unfixed += epoch.sentences;
    else {
      recording.add(epoch.lon, epoch.lat, epoch.z, epoch.clock, epoch.accuracy);
      recording.set("speed", epoch.speed);
      recording.set("course", epoch.course);
      if (epoch.date && epoch.date !== date) [date, midnight] = [epoch.date, midnightOf(epoch.date)];
      midnights.push(epoch.date ? midnight : Number.NaN);
    }
  }
  addDates(recording.time, midnights);
  if (takesVoidFixes) recording.warnings.push(warning("void-fixes", {}));
  return { recording, ...counts };
}

export function read(content: Content): Recording[] {
  const text = decodedText(content);
  const valid = fixesIn(text, false);
  // A converter that knows nothing of the fixes' quality marks them all void.
  const { recording, unfixed, bad } = valid.recording.length > 0 ? valid : fixesIn(text, true);
  if (recording.length === 0) {
    const counts = `${counted(unfixed, "sentence")} without a fix and ${counted(bad, "sentence")} with a bad checksum`;
    throw invalidFile(`This NMEA log holds no position; it has ${counts}.`);
  }
  if (bad > 0) recording.warnings.push(warning("bad-checksums", { sentences: bad }));
  if (unfixed > 0) recording.warnings.push(warning("missing-positions", { count: unfixed, of: "sentence" }));
  return [recording];
}
