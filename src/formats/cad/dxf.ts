// DXF of release 12, which every CAD and CAM program reads. An alignment is a polyline whose bulges are its arcs.

import type { LengthUnit } from "../../driveline/grid.js";
import { checkOptionNames } from "../../options.js";
import { plainText } from "../plain-text.js";
import { arcsOf } from "./arcs.js";
import { type Drawable, type DrawingOptions, distinctNames, drawingOf, gridOf, projectionOf } from "./drawing.js";
import { boxOf, type Place } from "./pieces.js";
import { coordinatesOf, fitRemark, lengthWriter, spiralSlack, withDecimals } from "./text.js";

/** The values of $INSUNITS. 0 is no unit. */
const UNIT_CODES: Record<LengthUnit, number> = {
  inch: 1,
  foot: 2,
  mile: 3,
  millimetre: 4,
  centimetre: 5,
  metre: 6,
  kilometre: 7,
  yard: 10,
  "us-survey-foot": 21,
};
const APPLICATION = "CORNERFIT";
const LONGEST = { layer: 31, text: 255 };
const MOST_TURN = 1.5 * Math.PI;

/** A group code and its value, each on a line. */
const group = (code: number, value: string | number): string => `${String(code).padStart(3)}\n${value}\n`;

/** The file is ASCII, and spells other characters by their codes. */
function dxfText(text: string): string {
  const spelled = plainText(text).replace(
    /[^ -~]|[\\^]/g,
    (sign) => `\\U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`,
  );
  return spelled.length > LONGEST.text ? spelled.slice(0, LONGEST.text).replace(/\\[^\\]{0,5}$/, "") : spelled;
}

/** A layer's name has only letters, digits, dashes and underscores. */
function layerName(name: string): string {
  const plain = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w-]+/g, "_");
  return plain.replace(/^_|_$/g, "").slice(0, LONGEST.layer) || "alignment";
}

const section = (name: string, content: readonly string[]): string =>
  group(0, "SECTION") + group(2, name) + content.join("") + group(0, "ENDSEC");

function table(kind: string, entries: readonly (readonly [name: string, rest: string])[]): string {
  const rows = entries.map(([name, rest]) => group(0, kind) + group(2, name) + group(70, 0) + rest);
  // The count is a 16-bit hint, which readers do not rely on.
  return (
    group(0, "TABLE") + group(2, kind) + group(70, Math.min(rows.length, 32767)) + rows.join("") + group(0, "ENDTAB")
  );
}

/** The coordinate system of the tracks' DXF in words, or nothing where it has none. */
export const dxfCoordinates = (tracks: readonly Drawable[], options: DrawingOptions): string =>
  coordinatesOf(projectionOf(tracks, options, "utm") ?? { grid: gridOf(tracks[0]) });

/** A polyline for each track, or for each of its parts between gaps, on a layer of its own. */
export function writeDxf(tracks: readonly Drawable[], options: DrawingOptions = {}): string {
  checkOptionNames(options, { projection: true });
  const drawing = drawingOf(tracks, projectionOf(tracks, options, "utm"));
  const { chains, grid } = drawing;
  const [figure, bulge] = [lengthWriter(drawing), withDecimals(14)];
  const point = ({ x, y }: Place): string => group(10, figure(x)) + group(20, figure(y)) + group(30, 0);
  const distinct = distinctNames((name, count) => `${name.slice(0, LONGEST.layer - `_${count}`.length)}_${count}`);
  const layers = chains.map(({ name }) => distinct(layerName(name)));
  const polylines = chains.map(({ name, track, pieces, isClosed }, i) => {
    const entity = (kind: string): string => group(0, kind) + group(8, layers[i]);
    const arcs = arcsOf(pieces, spiralSlack(tracks[track], drawing), MOST_TURN);
    const vertices = arcs.map(
      ({ start, turn }) => entity("VERTEX") + point(start) + (turn === 0 ? "" : group(42, bulge(Math.tan(turn / 4)))),
    );
    if (!isClosed) vertices.push(entity("VERTEX") + point(arcs[arcs.length - 1].end));
    const about = [name, fitRemark(tracks[track], drawing)].map((text) => group(1000, dxfText(text))).join("");
    const head = entity("POLYLINE") + group(66, 1) + point({ x: 0, y: 0 }) + group(70, Number(isClosed));
    return head + group(1001, APPLICATION) + about + vertices.join("") + entity("SEQEND");
  });
  const box = boxOf(chains.flatMap(({ pieces }) => pieces));
  const system = coordinatesOf(drawing);
  return [
    system && group(999, dxfText(`Coordinates: ${system}`)),
    section("HEADER", [
      group(9, "$ACADVER") + group(1, "AC1009"),
      group(9, "$INSUNITS") + group(70, grid ? UNIT_CODES[grid.unit] : 0),
      group(9, "$EXTMIN") + point({ x: box.left, y: box.bottom }),
      group(9, "$EXTMAX") + point({ x: box.right, y: box.top }),
    ]),
    section("TABLES", [
      table("LTYPE", [["CONTINUOUS", group(3, "Solid") + group(72, 65) + group(73, 0) + group(40, 0)]]),
      table(
        "LAYER",
        layers.map((layer) => [layer, group(62, 7) + group(6, "CONTINUOUS")]),
      ),
      table("APPID", [[APPLICATION, ""]]),
    ]),
    section("ENTITIES", polylines),
    group(0, "EOF"),
  ].join("");
}
