// A message as data. The library, the command and the page each put its options and lengths into their own words.

export const METRES_PER_YARD = 0.9144;

const UNITS = { metres: ["m", 1], yards: ["yd", METRES_PER_YARD], feet: ["ft", 0.3048] } as const;

interface OptionPart {
  option: string;
  value?: string;
  /** The subject of its sentence, which needs no backticks. */
  isBare?: boolean;
}

interface LengthPart {
  metres: number;
  digits: number;
  /** A bare number, for a list or a range whose last length has the unit. */
  isBare?: boolean;
}

type Part = string | OptionPart | LengthPart;
export type Phrase = readonly Part[];

/** Who reads a phrase. By default options are named as a program gives them, and lengths are in metres. */
export interface Reader {
  option?(name: string, value?: string): string;
  units?: keyof typeof UNITS;
}

export const option = (name: string, value?: string): Phrase => [{ option: name, value }];
export const bareOption = (name: string): Phrase => [{ option: name, isBare: true }];
export const metres = (length: number, digits = 0): Phrase => [{ metres: length, digits }];
export const bareMetres = (length: number, digits = 0): Phrase => [{ metres: length, digits, isBare: true }];

export const asPhrase = (words: string | number | Phrase): Phrase => (typeof words === "object" ? words : [`${words}`]);

/** A template tag: say`Give ${option("lap")} to pick one.` */
export function say(texts: readonly string[], ...values: readonly (string | number | Phrase)[]): Phrase {
  return texts.flatMap((text, i) => (i < values.length ? [text, ...asPhrase(values[i])] : text));
}

export function joined(phrases: readonly Phrase[], separator: string): Phrase {
  return phrases.flatMap((phrase, i) => (i > 0 ? [separator, ...phrase] : phrase));
}

export function optionsIn(phrase: Phrase): string[] {
  return phrase.flatMap((part) => (typeof part === "object" && "option" in part ? part.option : []));
}

function asInProgram({ option, value, isBare }: OptionPart): string {
  return isBare ? option : `\`${value === undefined ? option : `${option}: ${value}`}\``;
}

export function worded(phrase: Phrase, { option, units = "metres" }: Reader = {}): string {
  const [unit, size] = UNITS[units];
  let text = "";
  for (const part of phrase) {
    if (typeof part === "string") text += part;
    else if ("option" in part) text += option?.(part.option, part.value) ?? asInProgram(part);
    else text += (part.metres / size).toFixed(part.digits) + (part.isBare ? "" : ` ${unit}`);
  }
  return text;
}
