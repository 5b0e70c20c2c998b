// A road's fixes as chains of elements: one from each gap to the next, or one all round a closed lap.

import { distance, type RecordedLine } from "../../driveline/line.js";
import { LEAST_LEEWAY, leewayOf } from "../../driveline/quality.js";
import { partOf, poseOn } from "../../geometry/elements.js";
import { type AlignSettings, alignPoints, type FittedElement, type Path } from "../../kernel/align.js";
import { wrapped } from "../../kernel/elements.js";
import type { RoadModel } from "../model.js";
import { pathsOf, ringOf } from "./paths.js";

/** In metres. A shorter part is not cut off an element. */
const SLIVER = 0.01;
/** A lap is a ring if it ends within this many times its error to the side of where it began. */
const CLOSES_WITHIN = 3;

function straightBetween({ x, y, along }: Path): FittedElement {
  return {
    type: "line",
    start: { x: x[0], y: y[0] },
    heading: Math.atan2(y[1] - y[0], x[1] - x[0]),
    length: distance({ x, y }, 0, 1),
    startCurvature: 0,
    endCurvature: 0,
    end: { x: x[1], y: y[1] },
    from: along[0],
    to: along[1],
    points: 2,
    squares: 0,
    least: 1,
    most: 1,
  };
}

const chainAlong = (path: Path, settings: AlignSettings): FittedElement[] =>
  path.along.length > 2 ? alignPoints(path, settings) : [straightBetween(path)];

/** A chain's elements before a distance along the road, and those after. */
function cutAt(chain: readonly FittedElement[], metres: number): [FittedElement[], FittedElement[]] {
  const i = chain.findIndex(({ to }) => to > metres + SLIVER);
  if (i < 0) return [[...chain], []];
  const element = chain[i];
  const [before, after] = [chain.slice(0, i), chain.slice(i + 1)];
  if (element.from > metres - SLIVER) return [before, [element, ...after]];
  const { length, points, squares } = element;
  const share = (metres - element.from) / (element.to - element.from);
  const part = (from: number, to: number): FittedElement => ({
    ...partOf(element, from * length, to * length),
    points: (to - from) * points,
    squares: (to - from) * squares,
  });
  return [
    [...before, { ...part(0, share), end: poseOn(element, share * length), to: metres }],
    [{ ...part(share, 1), from: metres }, ...after],
  ];
}

/** A ring's chain from the road's start, where it was fitted from another. */
function fromRoadStart(chain: readonly FittedElement[], lapLength: number): FittedElement[] {
  const [tail, beyond] = cutAt(chain, lapLength);
  const head = beyond.map((element) => ({ ...element, from: element.from - lapLength, to: element.to - lapLength }));
  if (head.length > 0) head[0].from = 0;
  const [before, after] = [head.at(-1), tail[0]];
  const isOne =
    before &&
    after &&
    before.type !== "spiral" &&
    after.type === before.type &&
    before.endCurvature === after.startCurvature;
  if (!isOne) return [...head, ...tail];
  const [length, points, squares] = (["length", "points", "squares"] as const).map((sum) => before[sum] + after[sum]);
  return [...head.slice(0, -1), { ...before, end: after.end, to: after.to, length, points, squares }, ...tail.slice(1)];
}

/** A chain as it is met from the other end of a road of some length. */
export const turnedChain = (chain: readonly FittedElement[], length: number): FittedElement[] =>
  chain.toReversed().map((element) => ({
    ...element,
    start: element.end,
    end: element.start,
    heading: wrapped(poseOn(element, element.length).heading + Math.PI),
    startCurvature: 0 - element.endCurvature,
    endCurvature: 0 - element.startCurvature,
    from: Math.max(0, length - element.to),
    to: Math.max(0, length - element.from),
  }));

/** The same points whichever way a road is driven, since a long line's error is judged from a sample. */
function eitherWay(path: Path): RecordedLine {
  const last = path.x.length - 1;
  if (distance(path, 0, 1) <= distance(path, last - 1, last)) return path;
  return { x: path.x.toReversed(), y: path.y.toReversed() };
}

/** `accuracy` is the error that the fit allowed for. */
export function chainsOf(model: RoadModel): { chains: FittedElement[][]; accuracy: number } {
  const { fixes, quality, evidence, options, spreads, length, seam } = model;
  // A merged road's accuracy is not the user's word, and its line wanders as its passes did.
  const stated = spreads ? undefined : options.accuracy;
  const paths = pathsOf(fixes);
  const ring = seam && fixes.gaps.length === 0 ? ringOf(fixes, seam) : undefined;
  const longest = ring ?? paths.reduce((a, b) => (b.x.length > a.x.length ? b : a));
  const accuracy = stated === undefined ? leewayOf(eitherWay(longest), evidence) : Math.max(LEAST_LEEWAY, stated);
  const { isDrawn } = quality;
  if (ring && seam && (isDrawn || Math.abs(seam.aside) <= CLOSES_WITHIN * accuracy)) {
    const lapLength = ring.along[ring.along.length - 1] - ring.along[0];
    return { chains: [fromRoadStart(chainAlong(ring, { isDrawn, accuracy, isRing: true }), lapLength)], accuracy };
  }
  const chains = paths.map((path) => chainAlong(path, { isDrawn, accuracy, isRing: false }));
  // A lap that does not quite close was fitted with some of its own end and start around it.
  const own = seam ? chains.map((chain) => cutAt(cutAt(chain, 0)[1], length)[0]) : chains;
  return { chains: own.filter((chain) => chain.length > 0), accuracy };
}
