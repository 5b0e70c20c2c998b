// The first step of every CAD format: alignments as unbroken chains, all in the one grid that the file will declare.

import type { FittedPolyline } from "../../analysis/fit-polyline.js";
import { type Grid, LENGTH_UNITS, PROJECTIONS, type ProjectionName } from "../../driveline/grid.js";
import {
  type Anchor,
  footingFinder,
  rolledTo,
  type Span,
  spansBetween,
  spansOnEarth,
} from "../../driveline/rolling.js";
import { CornerfitError, invalidArgument, invalidOption, shown } from "../../errors.js";
import { angleOf, poseOn } from "../../geometry/elements.js";
import type { FittedAlignment } from "../../geometry/fit-alignment.js";
import { option, say } from "../../messages/phrase.js";
import type { Alignment } from "../../road/curves/types.js";
import { plainText } from "../plain-text.js";
import { apart, between, endOf, inParts, isRing, lengthOf, moved, type Piece, type Place, SLACK } from "./pieces.js";
import { type Projection, projectionFor } from "./projections.js";

/** What `measureCurves`, `fitPolyline` or `fitAlignment` gives. */
export type Drawable = Alignment | FittedPolyline | (FittedAlignment & { name?: string });

export interface DrawingOptions {
  /** The grid for lines in degrees. The default is `utm` for LandXML and DXF, and `local` for OpenDRIVE and SVG. */
  projection?: ProjectionName;
}

export interface Chain {
  /** No other chain of the drawing has it. */
  name: string;
  /** The index of its track. */
  track: number;
  pieces: Piece[];
  isClosed: boolean;
}

export interface Drawing {
  chains: Chain[];
  /** Undefined where the lines' unit is unknown. */
  grid?: Grid;
  /** Only where the lines were in degrees. */
  proj?: string;
  /** The drawing's units in one of the tracks' own. */
  scale: number;
}

/** In metres. A grid bends what is straight on the ground, so an element is cut until it lies this near its place. */
const PLACED_WITHIN = 0.01;
const NEVER_BENT = 500;
/** Rounding would set the direction of a shorter piece's chord, so that is placed by a metre of its tangent. */
const SHORTEST_CHORD = 0.05;
/** A whole circle has no chord to be placed by. */
const MOST_TURN = 1.5 * Math.PI;

/** As a share of a line's length, or in radians. Readers trip over an element that goes nowhere. */
const NO_LENGTH = 1e-10;

export const isMeasured = (track: Drawable): track is Alignment => "curves" in track;
export const toleranceOf = (track: Exclude<Drawable, Alignment>): number =>
  "tolerance" in track ? track.tolerance : track.maxError;
const isAnchor = (place: Place | undefined): place is Anchor => place !== undefined && "lat" in place;
const isOnEarth = ({ elements }: Drawable): boolean => isAnchor(elements[0].start);

export function checkDrawables(tracks: readonly Drawable[]): void {
  const isWhole = (track: Drawable): boolean =>
    Array.isArray(track?.elements) &&
    track.elements.every(
      (each) => Number.isFinite(each?.start?.x + each?.start?.y + each?.heading) && each.length >= 0,
    );
  if (Array.isArray(tracks) && tracks.every(isWhole) && tracks.some(({ elements }) => elements.length > 0)) return;
  throw invalidArgument("a list of what measureCurves, fitPolyline or fitAlignment gives", tracks);
}

function piecesOf({ elements }: Drawable): Piece[] {
  let to = 0;
  return elements.map((element) => {
    const { type, start, heading, length, startCurvature, endCurvature } = element;
    const from = "endDistance" in element ? element.start.distance : to;
    to = "endDistance" in element ? element.endDistance : from + length;
    return { type, start, heading, length, startCurvature, endCurvature, from, to };
  });
}

/** The indices at which a chain starts, which is after each gap, and then the number of pieces. */
function chainOffsets(pieces: readonly Piece[]): number[] {
  const slack = SLACK * lengthOf(pieces);
  const starts = pieces.flatMap(({ start }, i) => (i === 0 || apart(endOf(pieces[i - 1]), start) > slack ? i : []));
  return [...starts, pieces.length];
}

const anchorsOf = (track: Drawable): Anchor[] =>
  [...track.elements.map(({ start }) => start), "end" in track ? track.end : undefined].filter(isAnchor);

/**
 * A line's own plane has its true lengths and turns, but is no map. So a piece is drawn between the places of its ends
 * on the grid, where its length and radius take on the grid's scale. It is halved while its middle misses its own place.
 */
function projected(piece: Piece, span: Span, projection: Projection): Piece[] {
  const [start, end] = span;
  if (piece.length < SHORTEST_CHORD) {
    const metre = { ...piece, length: 1, startCurvature: 0, endCurvature: 0 };
    const ahead = between(metre, projection.project(start), projection.project(rolledTo(start, endOf(metre))));
    return [moved(piece, ahead.start, ahead.length, ahead.heading - piece.heading)];
  }
  const whole = between(piece, projection.project(start), projection.project(end));
  const isOpen = Math.abs(angleOf(piece)) <= MOST_TURN;
  if (isOpen && piece.length < NEVER_BENT) return [whole];
  const middle = footingFinder(piece, span)(0.5);
  if (isOpen && apart(poseOn(whole, whole.length / 2), projection.project(middle)) <= PLACED_WITHIN) return [whole];
  const [first, second] = inParts(piece, 2);
  return [...projected(first, [start, middle], projection), ...projected(second, [middle, end], projection)];
}

function chainsOf(track: Drawable, scale: number, projection?: Projection): Omit<Chain, "name" | "track">[] {
  const pieces = piecesOf(track);
  const offsets = chainOffsets(pieces);
  const isClosed = offsets.length === 2 && isRing(pieces);
  const scaled = (i: number): Piece[] => {
    const { x, y } = pieces[i].start;
    return [moved(pieces[i], { x: x * scale, y: y * scale }, scale)];
  };
  const spans = projection ? (isMeasured(track) ? spansOnEarth : spansBetween)(pieces, anchorsOf(track), isClosed) : [];
  const placed = (i: number): Piece[] => (projection ? projected(pieces[i], spans[i], projection) : scaled(i));
  const least = NO_LENGTH * scale * lengthOf(pieces);
  const isDrawn = (piece: Piece): boolean => piece.length > least || Math.abs(angleOf(piece)) > NO_LENGTH;
  return offsets.slice(1).map((end, part) => ({
    pieces: pieces
      .slice(offsets[part], end)
      .flatMap((_, i) => placed(offsets[part] + i))
      .filter(isDrawn),
    isClosed,
  }));
}

/** Gives each name back, with a number after it where it has come before. Capitals make no difference. */
export function distinctNames(numbered: (name: string, count: number) => string): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    let [distinct, count] = [name, counts.get(name.toLowerCase()) ?? 1];
    while (counts.has(distinct.toLowerCase())) distinct = numbered(name, ++count);
    counts.set(distinct.toLowerCase(), 1).set(name.toLowerCase(), count);
    return distinct;
  };
}

export const gridOf = (track: Drawable): Grid | undefined =>
  ("grid" in track && track.grid) || (isMeasured(track) ? { unit: "metre" } : undefined);

/** What settles a track's coordinates, which must be the same for all of a drawing. */
function frameOf(track: Drawable): string {
  const grid = gridOf(track);
  const isConverted = isMeasured(track) && grid?.unit !== "metre";
  return isOnEarth(track) ? "degrees" : [grid?.unit ?? "metre", grid?.epsg, grid?.name, isConverted].join();
}

/** The projection of tracks in degrees. */
export function projectionOf(
  tracks: readonly Drawable[],
  { projection }: DrawingOptions,
  otherwise: ProjectionName,
): Projection | undefined {
  checkDrawables(tracks);
  if (projection !== undefined && !PROJECTIONS.includes(projection))
    throw invalidOption("projection", PROJECTIONS.join(" or "), projection);
  const anchors = tracks.flatMap(anchorsOf);
  if (anchors.length > 0) return projectionFor(anchors, projection ?? otherwise);
  if (projection === undefined) return undefined;
  const cause = say`${option("projection")} is for lines in degrees; this one keeps its own coordinates.`;
  throw new CornerfitError("invalid-option", cause);
}

/** The tracks in their file's own grid and unit, or with `inMetres` in those. Lines in degrees are projected. */
export function drawingOf(tracks: readonly Drawable[], projection: Projection | undefined, inMetres = false): Drawing {
  const [first, ...others] = tracks.filter(({ elements }) => elements.length > 0);
  const frame = frameOf(first);
  const stranger = others.find((track) => frameOf(track) !== frame);
  if (stranger) {
    const fault = `${shown(first.name)} and ${shown(stranger.name)} are not in the same coordinates`;
    throw new CornerfitError("invalid-argument", `A drawing needs one grid, but ${fault}.`);
  }
  const own = projection?.grid ?? gridOf(first);
  const grid: Grid | undefined = inMetres ? { ...own, unit: "metre" } : own;
  const sizeOf = (each?: Grid): number => LENGTH_UNITS[each?.unit ?? "metre"];
  const scale = (isMeasured(first) ? 1 : sizeOf(own)) / sizeOf(grid);
  const distinct = distinctNames((name, count) => `${name} (${count})`);
  const chains = tracks.flatMap((each, track) => {
    const parts = (each.elements.length > 0 ? chainsOf(each, scale, projection) : []).filter(
      ({ pieces }) => pieces.length > 0,
    );
    const name = plainText(each.name ?? "").trim() || "alignment";
    return parts.map((part, i) => ({
      ...part,
      track,
      name: distinct(parts.length > 1 ? `${name} (part ${i + 1})` : name),
    }));
  });
  return { chains, grid, proj: projection?.proj, scale };
}
