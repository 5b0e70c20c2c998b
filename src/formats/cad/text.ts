// Numbers and words as the CAD formats write them.

import { xmlEscaped } from "../plain-text.js";
import { type Drawable, type Drawing, isMeasured, toleranceOf } from "./drawing.js";
import { lengthOf } from "./pieces.js";

type Attributes = Readonly<Record<string, string | number | undefined>>;

/** An XML element around one line of markup, or around several. */
export function tag(name: string, attributes: Attributes, content: string | readonly string[] = ""): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const open = name + given.map(([key, value]) => ` ${key}="${xmlEscaped(String(value))}"`).join("");
  if (content.length === 0) return `<${open}/>`;
  if (typeof content === "string") return `<${open}>${content}</${name}>`;
  return `<${open}>\n  ${content.join("\n").replaceAll("\n", "\n  ")}\n</${name}>`;
}

export const xmlFile = (root: string): string => `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;

/** Rounds to so many decimals, and never writes an exponent where they allow it. */
export const withDecimals =
  (decimals: number) =>
  (value: number): string =>
    value
      .toFixed(Math.min(100, Math.max(0, decimals)))
      .replace(/(\.\d*?)0+$/, "$1")
      .replace(/\.$/, "")
      .replace(/^-0$/, "0");

/** Writes a drawing's lengths finely enough that its elements still meet and are tangent, however small it is. */
export function lengthWriter({ chains }: Drawing): (value: number) => string {
  const shortest = chains.reduce((least, { pieces }) => Math.min(least, lengthOf(pieces)), Infinity);
  return withDecimals(Math.max(8, 10 - Math.ceil(Math.log10(shortest))));
}

/** How near a spiral's arcs keep to it, in the drawing's unit: a millimetre, or a hundredth of the tolerance. */
export function spiralSlack(track: Drawable, { scale }: Drawing): number {
  if (isMeasured(track)) return 0.001 * scale;
  return scale * Math.max(0.01 * toleranceOf(track), 1e-9 * lengthOf(track.elements));
}

/** What a file says of how a line was fitted. */
export function fitRemark(track: Drawable, { scale }: Drawing): string {
  const figure = (length: number): number => Number((length * scale).toPrecision(4));
  if (isMeasured(track)) return `Fitted to points with an error of ${figure(track.accuracy)}`;
  return `Maximum error ${figure(track.maxError)}`;
}

/** A coordinate system by its name and its EPSG code or PROJ's words, or nothing where it has none of them. */
export function coordinatesOf({ grid, proj }: Pick<Drawing, "grid" | "proj">): string {
  const code = grid?.epsg === undefined ? proj : `EPSG:${grid.epsg}`;
  return [grid?.name, code].filter(Boolean).join(", ");
}
