// A plan with true arcs, north up. One unit is one of the grid's, counted from a corner, as viewers keep only 7 digits.

import { LENGTH_UNITS } from "../../driveline/grid.js";
import { CURVE_CLASSES } from "../../geometry/curves.js";
import { checkOptionNames } from "../../options.js";
import type { Alignment, Curve } from "../../road/curves/types.js";
import { CLASS_LOOKS } from "../class-looks.js";
import { xmlEscaped } from "../plain-text.js";
import { type Arc, arcsOf } from "./arcs.js";
import { type Chain, type Drawable, type DrawingOptions, drawingOf, isMeasured, projectionOf } from "./drawing.js";
import { apart, boxOf, type Piece, type Place } from "./pieces.js";
import { coordinatesOf, fitRemark, spiralSlack, tag, withDecimals, xmlFile } from "./text.js";

/** The longer side of the plan and the room around it, in pixels. A map has its key below, in rows of three. */
const PAGE = { side: 900, margin: 20, keyColumn: 150, keyRow: 22 };
/** An arc is given by its ends and radius, which near half a circle say little of its middle. */
const MOST_TURN = (2 * Math.PI) / 3;
/** In millimetres. */
const LARGEST_PART = 5000;
/** Of the drawing's size. */
const DIGITS = 7;

/** The pieces of each of a chain's curves. */
function curvesOn({ pieces }: Chain, { curves }: Alignment): Map<Curve, Piece[]> {
  const found = new Map<Curve, Piece[]>();
  const last = curves.at(-1);
  const overSeam = last && last.end.distance <= last.start.distance ? last : undefined;
  const afterSeam: Piece[] = [];
  let next = 0;
  for (const piece of pieces) {
    const middle = (piece.from + piece.to) / 2;
    while (curves[next] && curves[next] !== overSeam && curves[next].end.distance < middle) next++;
    const curve = curves[next];
    if (piece.type === "line") continue;
    if (overSeam && middle <= overSeam.end.distance) afterSeam.push(piece);
    else if (curve && curve.start.distance <= middle && !found.get(curve)?.push(piece)) found.set(curve, [piece]);
  }
  if (overSeam) found.set(overSeam, [...(found.get(overSeam) ?? []), ...afterSeam]);
  return found;
}

/** Writes arcs as path data, with `corner` at 0, 0 and y downwards. */
function pathWriter(corner: Place, decimals: number): (arcs: readonly Arc[], isClosed?: boolean) => string {
  const figure = withDecimals(decimals);
  const point = ({ x, y }: Place): string => `${figure(x - corner.x)} ${figure(corner.y - y)}`;
  const step = ({ start, end, turn }: Arc): string => {
    const chord = apart(start, end);
    if (chord * Math.abs(turn) < 10 ** -decimals) return `L${point(end)}`;
    const radius = figure(chord / (2 * Math.abs(Math.sin(turn / 2))));
    return `A${radius} ${radius} 0 0 ${turn > 0 ? 0 : 1} ${point(end)}`;
  };
  return (arcs, isClosed) => `M${point(arcs[0].start)}${arcs.map(step).join("")}${isClosed ? "Z" : ""}`;
}

/** In pixels, from its top left corner. */
function keyOf(credits: readonly string[]): string[] {
  const { keyColumn, keyRow } = PAGE;
  const entries = CURVE_CLASSES.flatMap((name, i) => {
    const [x, y, { colour: fill, radii }] = [keyColumn * (i % 3), keyRow * Math.floor(i / 3), CLASS_LOOKS[name]];
    return [
      tag("rect", { x, y, width: 20, height: 8, fill }),
      tag("text", { x: x + 26, y: y + 9 }, `${name}: ${radii} m`),
    ];
  });
  return [...entries, ...credits.map((text) => tag("text", { y: 2 * keyRow + 9, fill: "#555" }, text))];
}

const isFromOsm = (track: Drawable): boolean => "id" in track && /^way\/\d/.test(track.id ?? "");

/** Measured roads as a map with their curves coloured by class, or fitted shapes as bare outlines. */
export function writeSvg(tracks: readonly Drawable[], options: DrawingOptions = {}): string {
  checkOptionNames(options, { projection: true });
  const drawing = drawingOf(tracks, projectionOf(tracks, options, "local"));
  const { chains, grid, proj } = drawing;
  const box = boxOf(chains.flatMap(({ pieces }) => pieces));
  const size = Math.max(box.right - box.left, box.top - box.bottom);
  const decimals = DIGITS - Math.floor(Math.log10(size));
  const [figure, pixel] = [withDecimals(decimals), size / PAGE.side];
  const margin = PAGE.margin * pixel;
  const corner = { x: Number(figure(box.left - margin)), y: Number(figure(box.top + margin)) };
  const pathOf = pathWriter(corner, decimals);
  const path = ({ track }: Chain, pieces: Piece[], title: string, isClosed?: boolean): string => {
    const arcs = arcsOf(pieces, Math.max(spiralSlack(tracks[track], drawing), 10 ** (1 - decimals)), MOST_TURN);
    return tag("path", { d: pathOf(arcs, isClosed) }, tag("title", {}, xmlEscaped(title)));
  };
  const layer = (id: string, stroke: string, pixels: number, paths: string[]): string =>
    tag(
      "g",
      {
        id,
        fill: "none",
        stroke,
        "stroke-width": figure(pixels * pixel),
        "stroke-linejoin": "round",
        "stroke-linecap": "round",
      },
      paths,
    );

  const isMap = tracks.some(isMeasured);
  const lines = chains.map((chain) =>
    path(chain, chain.pieces, `${chain.name}: ${fitRemark(tracks[chain.track], drawing)}`, chain.isClosed),
  );
  const curves = chains.flatMap((chain) => {
    const track = tracks[chain.track];
    return (isMeasured(track) ? [...curvesOn(chain, track)] : []).flatMap(([curve, pieces]) => {
      const title = `${chain.name}: ${curve.direction}, radius ${curve.radius.toFixed(0)} m, ${curve.angleDegrees.toFixed(0)}°`;
      return pieces.length > 0 ? { name: curve.class, path: path(chain, pieces, title) } : [];
    });
  });
  const weight = chains.length > 50 ? 1.75 : 3.5;
  const classLayer = (name: Curve["class"]): string =>
    layer(
      `class-${name}`,
      CLASS_LOOKS[name].colour,
      weight,
      curves.filter((each) => each.name === name).map((each) => each.path),
    );

  const credits = tracks.some(isFromOsm) ? ["© OpenStreetMap contributors, under the Open Database License"] : [];
  const plan = { width: box.right - box.left + 2 * margin, height: box.top - box.bottom + 2 * margin };
  const width = isMap ? Math.max(plan.width, 3 * PAGE.keyColumn * pixel + 2 * margin) : plan.width;
  const height = plan.height + (isMap ? (2 + credits.length) * PAGE.keyRow * pixel : 0);
  const keyPlace = `translate(${figure(margin)} ${figure(plan.height)}) scale(${pixel})`;
  const map = [
    tag("rect", { width: "100%", height: "100%", fill: "#fff" }),
    layer("alignments", "#c6ccd2", weight / 2, lines),
    ...CURVE_CLASSES.map(classLayer),
    tag("g", { id: "key", transform: keyPlace, "font-family": "sans-serif", "font-size": 14 }, keyOf(credits)),
  ];
  // A part that fits a cutter's bed has its real size.
  const millimetres = grid && !isMap && !proj ? 1000 * LENGTH_UNITS[grid.unit] : Infinity;
  const sideOf = (length: number): string =>
    size * millimetres <= LARGEST_PART ? `${withDecimals(6)(length * millimetres)}mm` : (length / pixel).toFixed(2);
  const place = {
    "data-left": corner.x,
    "data-top": corner.y,
    "data-unit": grid?.unit,
    "data-grid": coordinatesOf(drawing) || undefined,
  };
  const frame = { width: sideOf(width), height: sideOf(height), viewBox: `0 0 ${figure(width)} ${figure(height)}` };
  return xmlFile(
    tag("svg", { xmlns: "http://www.w3.org/2000/svg", ...frame, ...place }, [
      ...(credits.length > 0 ? [tag("desc", {}, credits[0])] : []),
      ...(isMap ? map : [layer("alignments", "#000", 1, lines)]),
    ]),
  );
}
