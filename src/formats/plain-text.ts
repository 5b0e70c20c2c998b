/** Text from a file, made safe for a terminal: control codes and direction overrides become spaces. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, " ");
}

/** Text within an XML element or attribute, without the characters that XML forbids. */
export const xmlEscaped = (text: string): string =>
  plainText(text.replace(/[\p{Cs}\uFFFE\uFFFF]/gu, " ")).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** JSON that is safe on a terminal: the control codes and direction overrides that JSON lets through are escaped. */
export function plainJson(value: unknown, indent?: number): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/[\u007f-\u009f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, escaped);
}

/** Rows of cells as aligned lines under their headings. Figures go right, and the columns in `words` left. */
export function textTable(headings: string[], rows: string[][], words: number[]): string {
  const lines = [headings, ...rows].map((row) => row.map(plainText));
  const widths = headings.map((_, c) => lines.reduce((widest, line) => Math.max(widest, line[c]?.length ?? 0), 0));
  const padded = (cell: string, c: number): string =>
    words.includes(c) ? cell.padEnd(widths[c]) : cell.padStart(widths[c]);
  return lines.map((line) => `${line.map(padded).join("  ").trimEnd()}\n`).join("");
}

/** A command's result, as JSON of version 1. */
export const resultJson = (result: object): string => `${plainJson({ schemaVersion: 1, ...result }, 2)}\n`;
