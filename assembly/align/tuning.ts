// A price is in squared deviations of the noise.

/** In radians: a node or a curve that turns by more is sharp. */
export const SHARP = 1.0;

/** In metres. A chord from which the road bulges by less is straight. */
export const LEAST_BULGE = 0.005;
/** The road bulges from a drawn chord by this many times what its straighter end says, up to this share of the usual. */
export const BULGE_GAIN = 1.4;
export const MOST_BULGE = 0.9;
/** In metres, the most that it bulges from a chord along which it turns by a radian. */
export const SHARP_BULGE = 3.0;
/** The weight of a point on a drawn chord, where a node has 1. A chord far longer than its neighbours is a straight. */
export const CHORD_WEIGHT = 0.5;
export const LONG_WEIGHT = 0.95;
/** A fit could swing across a chord that ends sharply, if its length times that turn is this many deviations. */
export const SWING_DEVIATIONS = 30.0;

/** The first guess always allows this many metres of noise, independent once in that many. */
export const GUESS_NOISE = 0.1;
export const GUESS_METRES = 10.0;
/** A second guess, where the first has passed over a curve, allows this many times less. */
export const FINER = 10.0;
/** The prices of its parts, the starts that it follows at once (fewer on a map), and the points that each is given. */
export const LINE_PRICE = 9.0;
export const ARC_PRICE = 13.0;
export const STARTS = 16;
export const DRAWN_STARTS = 8;
export const YOUNG = 5;
/** A kink between two parts is an arc of its own beyond this price. */
export const KINK_PRICE = 9.0;

export const CURVE_PRICE = 12.0;
/** Of a curve's second arc, and of that arc as a curve of its own. Each further arc costs as much as a curve. */
export const COMPOUND_PRICE = 7.0;
export const BROKEN_PRICE = 8.5;
export const MOST_ARCS = 6;
/** The lower price is for a curve after a line of at least this share of the shorter arc. */
export const FAIR_LINE = 0.25;
/** A line of less than this share parts no curves. */
export const TOUCHING = 0.1;
/** A line between two arcs is first given this share of the shorter, on either side of their join. */
export const BREAK = 0.15;
/** Of the radii of neighbouring arcs. Beyond the great ratio, each factor of e has a price. */
export const USUAL_RATIO = 1.9;
export const RATIO_SPREAD = 0.15;
export const GREAT_RATIO = 2.5;
export const RATIO_PRICE = 4.0;
/** What is expected of spirals, as shares of the curve: their length, its spread, and the spread of their difference. */
export const SPIRAL_SHARE = 0.25;
export const SPIRAL_SPREAD = 0.12;
export const SPIRAL_IMBALANCE = 0.12;
/** A curve, or one of its arcs, of this many steps costs 1 and a shorter one more: points cannot tell it from a kink. */
export const SHORT_CURVE = 3.1;
export const SHORT_DRAWN_CURVE = 1.8;
export const SHORT_ARC = 1.2;
/** That cost levels off from the greater of this and the cost of missing a node by so many metres. */
export const SHORT_LEVEL = 9.0;
export const LEVEL_METRES = 1.0;
/** In metres: a curve or an arc this short, or with this radius, costs 1, unless its fixes are finer than that. */
export const STUB = 4.0;
export const TIGHTEST = 3.0;
export const ROAD_NOISE = 0.2;

/** A join moves by about this share of its arc in one step, until a step would gain less than that. */
export const TRUST = 0.4;
export const SETTLED = 0.2;
export const MOST_STEPS = 12;
/** On a map, a step that gains less than this and changes no curvature by that share is the last. */
export const FORESEEN = 4.0;
export const FORESEEN_CHANGE = 0.3;
/** A shape is given up if this many times its next step's gain would still leave it out of the running. */
export const HOPE = 1.6;
// Not trying the hopeless shapes below saves a third of the time that a map's curves take.
/** Spirals, a second arc and further arcs are tried on a map if a curve's own error is more than this. */
export const SPIRAL_GAIN = 6.0;
export const COMPOUND_GAIN = 11.0;
export const SPLIT_GAIN = 24.0;
/** Fixes tell more, so there these are tried from this share of that. */
export const RECORDED_GAIN = 0.35;
/** Spirals that differ by this share of their curve say which of two arcs would be the tighter. */
export const LEAN = 0.01;
/** In deviations: a curve's angle times its reach, and a line's length squared times a curvature, that are beyond doubt. */
export const CLEAR_TURN = 60.0;
export const CLEAR_LINE = 20.0;
/** A neighbour is near within this share of a curve's length. */
export const NEAR = 0.5;

/** A line with this many points, or points on drawn chords, parts the fits of two curves. */
export const LONG_LINE = 6;
export const LONG_CHORD = 2;
/** In points: the most that is seen of a curve's line, all that is seen of a neighbour's far one, and the longest merger. */
export const CONTEXT = 400;
export const FAR_CONTEXT = 5;
export const MOST_MERGED = 4000;

/** The interval reaches this many deviations, and at least this share, since unrolling a line is not exact. */
export const DEVIATIONS = 2.0;
export const LEAST_DOUBT = 0.003;
/** A curve with so few nodes may be as short as this many metres. Only that share of the misses would then show. */
export const FEW_NODES = 3;
export const SHORTEST_CURVE = 3.0;
export const SHOWN = 0.07;
/** The curvature of an arc that the points do not want. */
export const FLAT = 1e-12;

/** In radians, a quarter of a degree, and in metres. A slighter curve is a straight, and a shorter spiral is none. */
export const SLIGHTEST = Math.PI / 720;
export const SHORTEST = 0.05;
/** The true fit may differ from the unrolled one by these shares of a curve's length and of its curvature. */
export const LENGTH_DOUBT = 0.1;
export const CURVATURE_DOUBT = 0.06;
/** It looks so many nodes past a curve, with so many elements at most, but not at this share of its last line. */
export const NODES_AHEAD = 3;
export const MOST_OPEN = 26;
export const DOUBTED_END = 0.15;
/** It ends when a step would gain less than this, and this share of the cost. */
export const FINALLY_SETTLED = 2.0;
export const SETTLED_SHARE = 0.001;

/** It is lost if it misses a point by more deviations than this, and more metres than that. */
export const LOST_DEVIATIONS = 8.0;
export const LOST_METRES = 3.0;
/** A detour goes by vertices, which it may miss by the greater of these, and passes so many nodes at most between two. */
export const VERTEX_DEVIATIONS = 3.0;
export const VERTEX_METRES = 1.5;
export const MOST_PASSED = 200;
/** The radius at a vertex is in doubt by this factor. */
export const VERTEX_DOUBT = 3.0;
