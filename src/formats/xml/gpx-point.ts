// What the elements inside a GPX point mean.

import { Field, type Part } from "../../kernel/records.js";
import type { Meaning, PointPattern } from "../like-points.js";
import { METRES_PER_HDOP, type Recording } from "../recording.js";
import { optionalXmlNumber, xmlTime } from "./dialect.js";
import { localName } from "./local-names.js";

export const isPoint = (name: string): boolean => name === "trkpt" || name === "rtept" || name === "wpt";
/** Metres, in the extensions of phone loggers. */
const ACCURACIES = new Set(["accuracy", "hacc", "accuracy_horizontal", "horizontalaccuracy"]);
const COURSES = new Set(["course", "bearing", "heading"]);

type Element = Meaning & { parse(content: string): number };

const HEIGHT: Element = { name: "z", parse: (content) => optionalXmlNumber("ele", content) };
const TIME: Element = { name: "time", parse: xmlTime };
const HDOP: Element = {
  name: "accuracy",
  parse: (content) => optionalXmlNumber("hdop", content),
  revise: (hdop, metres) => metres || METRES_PER_HDOP * hdop,
};
const ACCURACY: Element = { name: "accuracy", parse: Number.parseFloat };
const SPEED: Element = { name: "speed", parse: Number.parseFloat };
const COURSE: Element = { name: "course", parse: Number.parseFloat };

function meaningOf(name: string, parent: string): Element | undefined {
  if (name === "ele" || name === "time") return !isPoint(parent) ? undefined : name === "ele" ? HEIGHT : TIME;
  if (name === "hdop" || name === "speed") return name === "hdop" ? HDOP : SPEED;
  return ACCURACIES.has(name) ? ACCURACY : COURSES.has(name) ? COURSE : undefined;
}

/** Gives a recording's last point what an element inside it says. */
export function readElement(recording: Recording, element: string, content: string, parent: string): void {
  const meaning = meaningOf(element, parent);
  if (!meaning) return;
  const { name, parse, revise } = meaning;
  const last = recording.length - 1;
  if (name === "speed" || name === "course") recording.set(name, parse(content));
  else recording[name][last] = revise ? revise(parse(content), recording[name][last]) : parse(content);
}

const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const OPENING = new RegExp(
  String.raw`^(\s*<\w+\s+(lat|lon)=["'])${NUMBER}(["']\s+(?:lat|lon)=["'])${NUMBER}(?=["']\s*/?>)`,
);
const TAG = /<(\/?)([\w:.-]+)[^<>]*?(\/?)>([^<]*)/g;
const FIELD = new RegExp(String.raw`^(?:${NUMBER}|(\d{4}-\d\d-\d\dT[\d:.Z+-]+))$`);
/** Comments and their kin, entities, anything beyond ASCII, and a track or point inside the point. */
const UNPLAIN = /[!?&]|[^\t\n -~]|<(?:[\w.-]+:)?(?:trk|rte|wpt|rpt)/i;

/** The pattern of a point that the parser has taken, with the spaces before it. */
export function gpxPattern(point: string): PointPattern | undefined {
  const [opening, beforeFirst, firstName, beforeSecond] = OPENING.exec(point) ?? [];
  const rest = point.slice(opening?.length);
  if (!opening || UNPLAIN.test(rest)) return undefined;
  const parts: Part[] = [beforeFirst, beforeSecond].map((text) => ({ text, field: Field.Number }));
  const others: PointPattern["others"] = [];
  const path = ["trkpt"];
  let done = 0;
  for (const { 0: tag, 1: closes, 2: name, 3: isEmpty, 4: content, index } of rest.matchAll(TAG)) {
    if (closes) {
      path.pop();
      continue;
    }
    const meaning = meaningOf(localName(name), path[path.length - 1]);
    const end = index + tag.length;
    const field = !isEmpty && rest.startsWith("</", end) && FIELD.exec(content);
    if (!isEmpty) path.push(localName(name));
    if (meaning && (!field || Boolean(field[1]) !== (meaning === TIME))) return undefined;
    if (!field) continue;
    if (meaning) others.push({ part: parts.length, name: meaning.name, revise: meaning.revise });
    parts.push({ text: rest.slice(done, end - content.length), field: field[1] ? Field.Stamp : Field.Number });
    done = end;
  }
  parts.push({ text: rest.slice(done), field: Field.None });
  return { parts, x: firstName === "lon" ? 0 : 1, y: firstName === "lon" ? 1 : 0, others };
}
