import { CornerfitError, shown } from "../errors.js";
import { METRES_PER_YARD } from "../messages/phrase.js";
import type { StructuredFields } from "../notes/fields.js";
import { loadStyle, type StyleChoice } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import { checkOptionNames } from "../options.js";
import type { NoteContext } from "./compose-text.js";
import { parseWording } from "./parse-wording.js";
import { distanceCall } from "./phrases.js";
import { fieldsOfWording, type Link, type Wording } from "./wording.js";

export const LONGEST_NOTE = 2000;

export interface ParseOptions {
  /** The system that the text is written in. Default `1-6`. */
  style?: StyleChoice;
}

/** One corner with the words around it, or a whole note that calls no corner. */
export interface ParsedCall {
  /** This call's part of the text. */
  text: string;
  structured: StructuredFields;
  /** The words that `structured` cannot say, as they were typed. */
  extraWords: string[];
  link: Link | null;
  /** The distance that ends the call, in the style's units. */
  distance: number | null;
  /** The options with which `composeText` says the link, the distance, "no data" and "uncertain" again. */
  context: NoteContext;
}

export interface ParsedNote {
  /** In spoken order; none for an empty text. */
  calls: ParsedCall[];
  /** The `extraWords` of all the calls. */
  extraWords: string[];
}

function contextOf({ link, distance, noData, uncertain }: Wording, style: Style): NoteContext {
  const { silentBelow, intoBelow, andBelow } = style.links;
  const context: NoteContext = { noData, uncertain };
  if (link) context.gapBefore = link === "into" ? silentBelow : intoBelow;
  if (distance === null) return context;
  // The shortest gap that is called may round down to a distance that would not be.
  const isShortest = distanceCall(andBelow, style) === String(distance);
  const metres = style.units === "yards" ? distance * METRES_PER_YARD : distance;
  return { ...context, gapAfter: isShortest ? Math.max(andBelow, metres) : metres };
}

/** Reads a note as authors type it, such as "short 5 Left tightens, dont cut?". */
export function parseNote(text: string, options: ParseOptions = {}): ParsedNote {
  if (typeof text !== "string")
    throw new CornerfitError("invalid-argument", `A note must be text, got ${shown(text)}.`);
  if (text.length > LONGEST_NOTE) {
    throw new CornerfitError("limit-exceeded", `A note may hold ${LONGEST_NOTE} characters, got ${text.length}.`);
  }
  checkOptionNames(options, { style: true });
  const style = loadStyle(options.style);
  const calls = parseWording(text, style).map((wording) => ({
    text: wording.text,
    ...fieldsOfWording(wording),
    link: wording.link,
    distance: wording.distance,
    context: contextOf(wording, style),
  }));
  return { calls, extraWords: calls.flatMap(({ extraWords }) => extraWords) };
}
