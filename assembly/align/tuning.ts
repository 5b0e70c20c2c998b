// A price is in squared deviations of the noise.

/** In metres. A chord from which the road bulges by less is straight. */
export const LEAST_BULGE = 0.005;
/** The first guess always allows this many metres of noise, independent once in that many. */
export const GUESS_NOISE = 0.1;
export const GUESS_METRES = 10.0;
/** A point on a drawn chord has this weight, and the road bulges from it by at most this share of the usual. */
export const CHORD_WEIGHT = 0.6;
export const MOST_BULGE = 0.9;

/** The first guess: the prices of its parts, the starts that it follows at once, and the points that each is given. */
export const LINE_PRICE = 9.0;
export const ARC_PRICE = 13.0;
export const STARTS = 16;
export const YOUNG = 5;
/** A kink between two parts is an arc of its own beyond this price. */
export const KINK_PRICE = 9.0;

export const CURVE_PRICE = 12.0;
/** Of a curve's second arc. Each further one costs as much as a curve. */
export const COMPOUND_PRICE = 7.0;
export const MOST_ARCS = 6;
/** Of the radii of neighbouring arcs. Beyond the great ratio, each factor of e has a price. */
export const USUAL_RATIO = 1.9;
export const RATIO_SPREAD = 0.2;
export const GREAT_RATIO = 2.5;
export const RATIO_PRICE = 4.0;
/** What is expected of spirals, as shares of the curve: their length, its spread, and the spread of their difference. */
export const SPIRAL_SHARE = 0.26;
export const SPIRAL_SPREAD = 0.12;
export const SPIRAL_IMBALANCE = 0.12;
/** A curve, or one of its arcs, of this many steps costs 1 and a shorter one more: points cannot tell it from a kink. */
export const SHORT_CURVE = 2.8;
export const SHORT_ARC = 1.2;

/** A join moves by about this share of its arc in one step, until a step would gain less than that. */
export const TRUST = 0.4;
export const SETTLED = 0.2;
export const MOST_STEPS = 12;
/** A shape is given up if this many times its next step's gain would still leave it out of the running. */
export const HOPE = 2.0;
/** A single arc is looked at again if its RMSE is this many times the noise. */
export const REVISIT = 1.2;

/** A line with this many points, or points on drawn chords, parts the fits of two curves. */
export const LONG_LINE = 6;
export const LONG_CHORD = 3;
/** In points: the most that is seen of a curve's line and of a neighbour's far one, and the longest merger. */
export const CONTEXT = 400;
export const FAR_CONTEXT = 6;
export const MOST_MERGED = 4000;

/** The interval reaches this many deviations, and at least this share, since unrolling a line is not exact. */
export const DEVIATIONS = 2.0;
export const LEAST_DOUBT = 0.003;
/** The curvature of an arc that the points do not want. */
export const FLAT = 1e-12;
