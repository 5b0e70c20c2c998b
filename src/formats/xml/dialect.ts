import { CornerfitError, invalidFile, shown } from "../../errors.js";
import type { PointPattern } from "../like-points.js";
import { type Found, MISSING, type Recording } from "../recording.js";
import { parseDecimal, parseTime, shortDecimal } from "../values.js";

/** What one XML format makes of a document's elements. Names come in lower case and without their prefix. */
export interface Dialect {
  open(name: string, attributes: Readonly<Record<string, string>>): void;
  close(name: string, content: string, parent: string): void;
  /** For reading points ahead of the parser: where they now go, and the pattern of one's text. */
  points?: { segment(): Recording | undefined; patternOf(point: string): PointPattern | undefined };
  finish(): Found;
}

/** A fault that lies `lines` lines above the parser's position, inside a long text. */
export class EarlierFault extends CornerfitError {
  readonly lines: number;

  constructor({ code, phrase }: CornerfitError, lines: number) {
    super(code, phrase);
    this.lines = lines;
  }
}

export function xmlNumber(name: string, text: string | undefined): number {
  const short = shortDecimal(text ?? "");
  return Number.isNaN(short) ? spelledNumber(name, text) : short;
}

function spelledNumber(name: string, text: string | undefined): number {
  const number = parseDecimal(text ?? "", text?.includes(",") && !text.includes(".") ? "comma" : "point");
  if (Number.isFinite(number)) return number;
  const fault = text === undefined ? "is missing" : `must be a finite number, got ${shown(text)}`;
  throw new CornerfitError(/nan|inf/i.test(text ?? "") ? "non-finite" : "invalid-file", `${name} ${fault}.`);
}

export function optionalXmlNumber(name: string, text: string): number {
  const short = shortDecimal(text);
  if (!Number.isNaN(short)) return short;
  return /^\s*(?:nan\s*)?$/i.test(text) ? MISSING : spelledNumber(name, text);
}

export function xmlTime(text: string): number {
  const seconds = parseTime(text);
  if (!Number.isNaN(seconds) || /^(?:\d{4}-\d\d-\d\d)?$/.test(text.trim())) return seconds;
  throw invalidFile(`a time must be like 2024-06-01T09:30:00Z, got ${shown(text)}.`);
}
