import { counted, invalidFile } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { decodedText } from "../detect-format.js";
import { KNOTS } from "../motion.js";
import { type Content, Recording } from "../recording.js";
import { DAY } from "../values.js";
import { epochsOf } from "./epochs.js";

/** A talker that starts with P is a maker's own, with other fields. */
const SENTENCE = /\$([A-OQ-Z][A-Z](?:RMC|GGA|GNS|GLL|VTG|ZDA),[^*$\n]*)(\*[\dA-Fa-f]{0,2})?/g;
/** A log runs forwards, so a clock that goes back by more than this has reached the next day. */
const MOST_SECONDS_BACK = 3600;

function checksumOf(body: string): number {
  let sum = 0;
  for (let i = 0; i < body.length; i++) sum ^= body.charCodeAt(i);
  return sum;
}

function soundSentences(text: string): { sentences: string[]; bad: number } {
  // Where sentences have checksums, one without was cut short.
  const hasChecksums = /\*[\dA-F]{2}/i.test(text.slice(0, 4096));
  const sentences: string[] = [];
  let bad = 0;
  for (const [, body, checksum] of text.matchAll(SENTENCE)) {
    if (checksum ? checksum.length < 3 || Number.parseInt(checksum.slice(1), 16) !== checksumOf(body) : hasChecksums)
      bad++;
    else sentences.push(body.trimEnd());
  }
  return { sentences, bad };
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

function fixesIn(sentences: readonly string[], takesVoidFixes: boolean): { recording: Recording; unfixed: number } {
  const isVtg = (sentence = ""): boolean => sentence.startsWith("VTG", 2);
  const recording = Object.assign(new Recording("degrees"), { speedScale: KNOTS });
  const midnights: number[] = [];
  let unfixed = 0;
  for (const epoch of epochsOf(sentences, isVtg(sentences[0]) && !isVtg(sentences.at(-1)))) {
    if (Number.isNaN(epoch.lat) || (epoch.isVoid && !takesVoidFixes)) unfixed += epoch.sentences;
    else {
      recording.add(epoch.lon, epoch.lat, epoch.z, epoch.clock, epoch.accuracy);
      recording.set("speed", epoch.speed);
      recording.set("course", epoch.course);
      midnights.push(epoch.midnight);
    }
  }
  addDates(recording.time, midnights);
  if (takesVoidFixes) recording.warnings.push(warning("void-fixes", {}));
  return { recording, unfixed };
}

export function read(content: Content): Recording[] {
  const { sentences, bad } = soundSentences(decodedText(content));
  const valid = fixesIn(sentences, false);
  // A converter that knows nothing of the fixes' quality marks them all void.
  const { recording, unfixed } = valid.recording.length > 0 ? valid : fixesIn(sentences, true);
  if (recording.length === 0) {
    const counts = `${counted(unfixed, "sentence")} without a fix and ${counted(bad, "sentence")} with a bad checksum`;
    throw invalidFile(`This NMEA log holds no position; it has ${counts}.`);
  }
  if (bad > 0) recording.warnings.push(warning("bad-checksums", { sentences: bad }));
  if (unfixed > 0) recording.warnings.push(warning("missing-positions", { count: unfixed, of: "sentence" }));
  return [recording];
}
