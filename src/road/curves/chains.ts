// A road's fixes as chains of elements: one from each gap to the next, or one all round a closed lap.

import { LEAST_LEEWAY, leewayOf } from "../../driveline/quality.js";
import { partOf, turnedRound } from "../../geometry/elements.js";
import { type AlignSettings, alignPoints, type FittedElement } from "../../kernel/align.js";
import type { RoadModel } from "../model.js";
import { clamp } from "../stretch.js";
import { type Path, pathsOf, ringOf } from "./paths.js";

/** An element with the distances along the road of its ends. */
export interface PlacedElement extends FittedElement {
  from: number;
  to: number;
}

/** In metres. A shorter part is not cut off an element. */
const SLIVER = 0.01;
/** A lap is a ring if it ends within this many times its error to the side of where it began. */
const CLOSES_WITHIN = 3;

function straightBetween({ x, y }: Path): FittedElement {
  const [start, heading] = [{ x: x[0], y: y[0] }, Math.atan2(y[1] - y[0], x[1] - x[0])];
  const shape = { type: "line", start, heading, length: Math.hypot(x[1] - x[0], y[1] - y[0]) } as const;
  return { ...shape, startCurvature: 0, endCurvature: 0, chord: 0, points: 2, squares: 0, least: 1, most: 1 };
}

/** The elements along a path, in the road's direction. */
function chainAlong(path: Path, settings: AlignSettings): PlacedElement[] {
  const { x, y, along } = path;
  const end = along[along.length - 1];
  const isTurned = end < along[0];
  const elements = along.length > 2 ? alignPoints(path, settings) : [straightBetween(path)];
  const places = [along[0]];
  for (let i = 1; i < elements.length; i++) {
    const { start, chord } = elements[i];
    const [dx, dy] = [x[chord + 1] - x[chord], y[chord + 1] - y[chord]];
    const share = clamp(((start.x - x[chord]) * dx + (start.y - y[chord]) * dy) / (dx * dx + dy * dy), 0, 1);
    places.push(
      (isTurned ? Math.min : Math.max)(places[i - 1], along[chord] + share * (along[chord + 1] - along[chord])),
    );
  }
  places.push(end);
  if (!isTurned) return elements.map((element, i) => Object.assign(element, { from: places[i], to: places[i + 1] }));
  return elements
    .map((element, i) => Object.assign(turnedRound(element), { from: places[i + 1], to: places[i] }))
    .reverse();
}

/** A chain's elements before a distance along the road, and those after. */
function cutAt(chain: readonly PlacedElement[], metres: number): [PlacedElement[], PlacedElement[]] {
  const i = chain.findIndex(({ to }) => to > metres + SLIVER);
  if (i < 0) return [[...chain], []];
  const element = chain[i];
  const [before, after] = [chain.slice(0, i), chain.slice(i + 1)];
  if (element.from > metres - SLIVER) return [before, [element, ...after]];
  const { length, points, squares } = element;
  const share = (metres - element.from) / (element.to - element.from);
  const part = (from: number, to: number): PlacedElement => ({
    ...partOf(element, from * length, to * length),
    points: (to - from) * points,
    squares: (to - from) * squares,
  });
  return [
    [...before, { ...part(0, share), to: metres }],
    [{ ...part(share, 1), from: metres }, ...after],
  ];
}

/** A ring's chain from the road's start, where it was fitted from another. */
function fromRoadStart(chain: readonly PlacedElement[], lapLength: number): PlacedElement[] {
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
  return [...head.slice(0, -1), { ...before, to: after.to, length, points, squares }, ...tail.slice(1)];
}

/** `accuracy` is the error that the fit allowed for. */
export function chainsOf(model: RoadModel): { chains: PlacedElement[][]; accuracy: number } {
  const { fixes, quality, evidence, options, spreads, length, seam } = model;
  // A merged road's accuracy is not the user's word, and its line wanders as its passes did.
  const stated = spreads ? undefined : options.accuracy;
  const paths = pathsOf(fixes);
  const ring = seam && fixes.gaps.length === 0 ? ringOf(fixes, seam) : undefined;
  const longest = ring ?? paths.reduce((a, b) => (b.x.length > a.x.length ? b : a));
  const accuracy = stated === undefined ? leewayOf(longest, evidence) : Math.max(LEAST_LEEWAY, stated);
  const { isDrawn } = quality;
  if (ring && seam && (isDrawn || Math.abs(seam.aside) <= CLOSES_WITHIN * accuracy)) {
    const lapLength = Math.abs(ring.along[ring.along.length - 1] - ring.along[0]);
    return { chains: [fromRoadStart(chainAlong(ring, { isDrawn, accuracy, isRing: true }), lapLength)], accuracy };
  }
  const chains = paths.map((path) => chainAlong(path, { isDrawn, accuracy, isRing: false }));
  // A lap that does not quite close was fitted with some of its own end and start around it.
  const own = seam ? chains.map((chain) => cutAt(cutAt(chain, 0)[1], length)[0]) : chains;
  return { chains: own.filter((chain) => chain.length > 0), accuracy };
}
