import { invalidOption } from "../errors.js";
import type { StructuredFields } from "../notes/fields.js";
import { checkedWords, type OwnWords } from "../notes/own-words.js";
import { fieldsOf, type NoteFields } from "../notes/structured.js";
import { loadStyle, type StyleChoice } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import {
  cautionWord,
  changePhrase,
  cornerName,
  endingCall,
  lengthWord,
  linkWord,
  modifierPhrase,
  spokenModifiers,
} from "./phrases.js";
import { spokenStyle } from "./style-forms.js";

/** Where a note stands among its neighbours, and how far it can be trusted. */
export interface NoteContext {
  /** Metres along the road from the previous note's end; it decides the link word. */
  gapBefore?: number;
  /** Metres along the road to the next note's start; it decides the distance call. */
  gapAfter?: number;
  /** The recording has a gap here, so the road is unknown. */
  noData?: boolean;
  /** The recording is too inaccurate here to trust the call. */
  uncertain?: boolean;
  /** What the crew added to the call. */
  words?: OwnWords;
}

export interface ComposeOptions extends NoteContext {
  /** Default `1-6`. */
  style?: StyleChoice;
  /** Give the words that the voice says, where the style writes others. */
  spoken?: boolean;
}

const COMPOSE_OPTIONS: OptionNames<ComposeOptions> = {
  gapBefore: true,
  gapAfter: true,
  noData: true,
  uncertain: true,
  words: true,
  style: true,
  spoken: true,
};

/** A run of a call's text that a book sets in one way. */
export interface TextRun {
  text: string;
  kind: "plain" | "corner" | "alert";
}

function joined(
  text: string,
  separator: string,
  phrase: string,
  phrases?: TextRun[],
  kind: TextRun["kind"] = "plain",
): string {
  if (!phrase) return text;
  phrases?.push({ text: text && separator, kind: "plain" }, { text: phrase, kind });
  return text ? text + separator + phrase : phrase;
}

/** What stands between a call's link word and its distance. Its pieces are also added to any `phrases`. */
export function callBody(fields: StructuredFields, style: Style, context: NoteContext, phrases?: TextRun[]): string {
  const { words, order } = style;
  const own = context.words;
  const comma = style.compact ? " " : ", ";
  let text = joined("", comma, cautionWord(fields.caution, words), phrases, "alert");
  if (context.noData) text = joined(text, comma, words.noData, phrases, "alert");
  if (own?.before) text = joined(text, comma, own.before, phrases);
  if (fields.cornerDirection !== 0) {
    const length = lengthWord(fields.cornerLength, words);
    const isLengthLast = !order || order[2] === "length";
    const corner = cornerName(fields, style, isLengthLast ? "" : length);
    text = joined(text, own?.before ? ", " : comma, corner, phrases, "corner");
    if (isLengthLast) text = joined(text, " ", length, phrases);
    text = joined(text, comma, changePhrase(fields, own?.tightensTo, style), phrases);
  }
  for (const modifier of spokenModifiers(fields)) {
    const isAfterLink = text === "" && linkWord(context.gapBefore, style) !== "";
    text = joined(text, comma, modifierPhrase(modifier, words, isAfterLink), phrases);
  }
  if (own?.after) text = joined(text, ", ", own.after, phrases);
  if (context.uncertain) text = joined(text, ", ", words.uncertain, phrases, "alert");
  return fields.finishLine ? joined(text, comma, words.finish, phrases) : text;
}

/** `composeText` for fields, a style and a context that are already checked. */
export function callText(fields: StructuredFields, style: Style, context: NoteContext): string {
  const body = callBody(fields, style, context);
  return joined(body && joined(linkWord(context.gapBefore, style), " ", body), ", ", endingCall(context, style));
}

export function checkComposeOptions(options: ComposeOptions): void {
  checkOptionNames(options, COMPOSE_OPTIONS);
  if (options.words !== undefined) checkedWords(options.words);
  for (const name of ["gapBefore", "gapAfter"] as const) {
    const gap = options[name];
    if (gap !== undefined && !Number.isFinite(gap)) throw invalidOption(name, "a number of metres", gap);
  }
}

/** A note as the co-driver says it, such as "into three left long, tightens, 50". */
export function composeText(note: NoteFields, options: ComposeOptions = {}): string {
  checkComposeOptions(options);
  const style = loadStyle(options.style);
  return callText(fieldsOf(note), options.spoken ? spokenStyle(style) : style, options);
}
