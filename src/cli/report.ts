// What the command says on standard error, and how it ends.

import { counted } from "../errors.js";
import { plainText } from "../formats/plain-text.js";
import { asPhrase, type Phrase, type Reader, say, worded } from "../messages/phrase.js";
import { phraseOf, type Warning } from "../messages/warnings.js";

export const EXIT = { done: 0, findings: 1, badInput: 2 } as const;

type Units = Reader["units"];

/** `orderColumn` is --order-column, and `columns.x` is --x-column. */
function flagOf(option: string, value?: string): string {
  const [own, role] = option.split(".");
  const name = role ? `${role}-column` : own.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return value === undefined ? `--${name}` : `--${name} ${value}`;
}

/** A message as one line that is safe on a terminal, with its options as flags. */
export const lineOf = (message: string | Phrase, units?: Units): string =>
  plainText(worded(asPhrase(message), { option: flagOf, units }));

export function report(message: string | Phrase, units?: Units): void {
  process.stderr.write(`${lineOf(message, units)}\n`);
}

export function warn(message: string | Phrase, units?: Units): void {
  report(say`warning: ${message}`, units);
}

export function warnOf(warnings: readonly Warning[], units?: Units): void {
  for (const each of warnings) warn(phraseOf(each), units);
}

/** The warnings of a track or a road, each after its name. */
export const namedWarnings = (name: string | undefined, warnings: readonly Warning[]): Phrase[] =>
  warnings.map((each) => say`${name ?? ""}: ${phraseOf(each)}`);

/** A network can have thousands, which would bury the result. */
const MOST_WARNINGS = 20;

export function warnOfTracks(
  tracks: readonly { name: string; id?: string; warnings: Warning[] }[],
  units?: Units,
): void {
  const warnings = tracks.flatMap(({ name, id, warnings }) => namedWarnings(name || id, warnings));
  for (const each of warnings.slice(0, MOST_WARNINGS)) warn(each, units);
  const rest = warnings.length - MOST_WARNINGS;
  if (rest > 0) warn(`--format json lists ${counted(rest, "more warning")}.`);
}
