import { ROAD_OPTIONS, type RoadOptions } from "../../driveline/driveline.js";
import { leewayOf } from "../../driveline/quality.js";
import { clipped, curveClass, degreeOfCurve, goesOn, runsOf, type Span, spansOf } from "../../geometry/alignment.js";
import { alignPoints, type Piece } from "../../kernel/align.js";
import { checkOptionNames } from "../../options.js";
import { type Line, roadOf } from "../create.js";
import { modelOf, type Road, stationAt } from "../road.js";
import { idsAlong } from "../ways.js";
import type { Alignment, Curve } from "./types.js";

const DEGREES = 180 / Math.PI;

function straight(length: number): Piece {
  return { from: 0, to: length, alongFrom: 0, alongTo: length, curvature: 0, least: 1, most: 1, rmse: 0 };
}

const sliceOf = (column: ArrayLike<number>, first: number, last: number): ArrayLike<number> =>
  first === 0 && last === column.length - 1
    ? column
    : Float64Array.from({ length: last + 1 - first }, (_, i) => column[first + i]);

/** Fits the cleaned points from gap to gap. A closed lap's elements run on past both its ends. */
function fitted(road: Road, accuracy: number): Span[] {
  const { fixes, quality } = modelOf(road);
  const { line, gaps, along } = fixes;
  return [...gaps, along.length - 1].flatMap((last, i) => {
    const from = i > 0 ? gaps[i - 1] + 1 : 0;
    if (last - from < 2) return spansOf([straight(along[last] - along[from])], along[from]);
    const points = { x: sliceOf(line.x, from, last), y: sliceOf(line.y, from, last) };
    return spansOf(alignPoints(points, { isDrawn: quality.isDrawn, accuracy }), along[from]);
  });
}

/** The curves of a line, with one that crosses a closed lap's seam made whole and put last. */
function wholeRuns(spans: readonly Span[], road: Road): Span[][] {
  const runs = runsOf(spans);
  if (modelOf(road).lapLength === undefined || runs.length < 2) return runs;
  const [head, tail] = [spans[0], spans[spans.length - 1]];
  if (!goesOn(tail, head)) return runs;
  return [...runs.slice(1, -1), [...runs[runs.length - 1], ...runs[0]]];
}

function curveOf(run: readonly Span[], road: Road, idsOf: (start: number, end: number) => string[]): Curve {
  const [first, last] = [run[0], run[run.length - 1]];
  let [tightest, angle, length, squares] = [first.piece, 0, 0, 0];
  let curvature = 0;
  for (const span of run) {
    const own = Math.max(Math.abs(span.startCurvature), Math.abs(span.endCurvature));
    if (own > curvature) [curvature, tightest] = [own, span.piece];
    angle += span.angle;
    length += span.end - span.start;
    squares += (span.end - span.start) * span.piece.rmse ** 2;
  }
  const radius = 1 / curvature;
  const spiral = (spans: readonly Span[]): number => spans.reduce((sum, { start, end }) => sum + end - start, 0);
  const spirals = run.filter(({ type }) => type === "spiral");
  const isEntry = ({ startCurvature, endCurvature }: Span): boolean =>
    Math.abs(startCurvature) < Math.abs(endCurvature);
  return {
    start: stationAt(road, first.start),
    end: stationAt(road, last.end),
    center: stationAt(road, (first.start + length / 2) % road.length),
    direction: angle > 0 ? "left" : "right",
    radius,
    radiusLow: radius / tightest.most,
    radiusHigh: radius / tightest.least,
    angleDegrees: Math.abs(angle) * DEGREES,
    length,
    entrySpiral: spiral(spirals.filter(isEntry)),
    exitSpiral: spiral(spirals.filter((span) => !isEntry(span))),
    rmse: Math.sqrt(squares / length),
    degreeOfCurve: degreeOfCurve(radius),
    class: curveClass(radius),
    ids: idsOf(first.start, last.end),
  };
}

function alignmentOf(road: Road): Alignment {
  const { recording, fixes, quality, options, spreads } = modelOf(road);
  const { id, properties } = recording;
  // A merged road's accuracy is not the user's word, and its line wanders as its passes did.
  const accuracy = leewayOf(fixes.line, quality, spreads ? undefined : options.accuracy);
  const spans = clipped(fitted(road, accuracy), 0, road.length);
  const idsOf = idsAlong(road);
  const curves = wholeRuns(spans, road).map((run) => curveOf(run, road, idsOf));
  const measured = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  return {
    name: road.name,
    ...(id !== undefined && { id }),
    ...(properties && { properties }),
    length: road.length,
    curviness: (1000 * curves.reduce((sum, { angleDegrees }) => sum + angleDegrees, 0)) / measured || 0,
    accuracy,
    curves,
    elements: spans.map(({ type, start, end, startCurvature, endCurvature }) => ({
      type,
      start: stationAt(road, start),
      length: end - start,
      startCurvature,
      endCurvature,
    })),
    gaps: road.gaps.map((gap) => ({ ...gap })),
    warnings: road.warnings.filter(({ code }) => code !== "no-crests").map((warning) => ({ ...warning })),
  };
}

/** Fits a line with the fewest straights, arcs and spirals that explain its points within their error. */
export function measureCurves(line: Line, options: RoadOptions = {}): Alignment {
  checkOptionNames(options, ROAD_OPTIONS);
  return alignmentOf(roadOf(line, options));
}
