// A warning is data. Its words are made from that in one place, for whoever reads it, and are never parsed.

import { shown } from "../errors.js";
import { FILE_WARNINGS } from "./file-warnings.js";
import { LINE_WARNINGS } from "./line-warnings.js";
import { NOTEBOOK_WARNINGS } from "./notebook-warnings.js";
import { type Phrase, type Reader, say, worded } from "./phrase.js";

/** Something that was repaired, assumed or found wanting. Programs can rely on all but `message`. */
export interface Warning {
  code: string;
  message: string;
  /** The stretches that it concerns, in metres along the road. There are none if it concerns the whole. */
  places?: readonly { start: number; end: number }[];
  /** The counts, lengths in metres and names that the message gives. */
  figures?: Readonly<Record<string, unknown>>;
  /** On a merged road, the name of the pass that it concerns. */
  pass?: string;
}

type Places = NonNullable<Warning["places"]>;
type Wordings = typeof FILE_WARNINGS & typeof LINE_WARNINGS & typeof NOTEBOOK_WARNINGS;
export type WarningCode = keyof Wordings;
type Wording = (figures: object, places: Places) => Phrase;

function wordingOf(code: string): Wording | undefined {
  const table = [LINE_WARNINGS, FILE_WARNINGS, NOTEBOOK_WARNINGS].find((each) => Object.hasOwn(each, code));
  return (table as Record<string, Wording> | undefined)?.[code];
}

/** A caller's own warning, or one stored without its figures, has only its message. */
export function phraseOf({ code, message, places = [], figures, pass }: Warning): Phrase {
  const phrase = figures && wordingOf(code)?.(figures, places);
  if (!phrase) return [message];
  return pass === undefined ? phrase : say`In ${shown(pass)}: ${phrase}`;
}

/** A copy of a warning, with the message that its data gives. */
export const inWords = (given: Warning, reader?: Reader): Warning => ({
  ...given,
  message: worded(phraseOf(given), reader),
});

export function warning<Code extends WarningCode>(
  code: Code,
  figures: Parameters<Wordings[Code]>[0] & Readonly<Record<string, unknown>>,
  places: Places = [],
): Warning {
  return inWords({ code, message: "", places, figures });
}
