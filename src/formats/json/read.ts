import { placed } from "../../errors.js";
import { decodedText, headOf, isFeatureSequence } from "../detect-format.js";
import { LikePoints } from "../like-points.js";
import { checkPointsIn } from "../limits.js";
import { parseJson } from "../parse-json.js";
import type { ReadSettings } from "../read-options.js";
import { type Reader, Recording } from "../recording.js";
import { readJsonDocument } from "./document.js";
import { SAMPLE_POINTS, timeReader } from "./find-time.js";
import { featuresIn, readGeoJson, withLongIdsAsText } from "./geojson.js";
import { addPoint } from "./points.js";
import { reccePattern } from "./recce-pattern.js";

/** So many objects from the first few lines. */
function firstObjects(text: string, count: number): unknown[] {
  const objects: unknown[] = [];
  for (let start = 0, number = 1; number <= SAMPLE_POINTS && objects.length < count && start < text.length; number++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end).trim();
    if (line.startsWith("{")) objects.push(parseJson(line, number));
    start = end;
  }
  return objects;
}

/** A point on each line, as in BeamNG's recce recordings. Blank lines and `//` lines are skipped. */
function readJsonLines(text: string, options: ReadSettings): Recording[] {
  checkPointsIn(text, /.+/g);
  const isRecce = text.slice(0, 4096).includes('"pos"');
  const recording = new Recording(options.coordinates ?? (isRecce ? "metres" : undefined));
  const timeOf = timeReader(recording, (count) => firstObjects(text, count));
  const like = new LikePoints(text);
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    const whole = text.slice(start, end + 1);
    const line = whole.trim();
    start = end + 1;
    if (line === "" || line.startsWith("//")) continue;
    const point = parseJson(line, number);
    try {
      addPoint(recording, point, timeOf?.(point));
    } catch (error) {
      throw placed(`line ${number}`, error);
    }
    if (timeOf || start < like.due) continue;
    const before = recording.length;
    const pattern = reccePattern(whole);
    if (pattern) start = like.read(start, recording, pattern);
    else like.putOff(start);
    number += recording.length - before;
  }
  return [recording];
}

function isJsonLines(head: string): boolean {
  const [first = "", second = ""] = head.match(/^[ \t]*(?!\/\/)\S.*/gm) ?? [];
  const isWhole = /^\s*(?:\{.*\}|\[[^[{]*\])\s*$/.test(first);
  const isAlone = second === "" && !/^[ \t]*\/\//m.test(head);
  return isWhole && !isAlone && !/"(?:type|points|nodes|pacenotes)"/.test(first);
}

export const read: Reader = (content, options, purpose) => {
  const text = withLongIdsAsText(decodedText(content));
  if (isFeatureSequence(text)) {
    const features = featuresIn(text).map(({ json, line }) => parseJson(json, line));
    return readGeoJson({ type: "FeatureCollection", features }, options, purpose);
  }
  return isJsonLines(headOf(text)) ? readJsonLines(text, options) : readJsonDocument(text, options, purpose);
};
