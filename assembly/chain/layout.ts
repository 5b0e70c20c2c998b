// Read by both AssemblyScript and TypeScript, so it keeps to what the two languages share.

export enum Kind {
  Line,
  Arc,
  /** A spiral from the curvature of the element before it to that of the one after. */
  Transition,
  /** A spiral with curvatures of its own. */
  Spiral,
}

/** One row per element. Lengths are in the points' own scale. */
export enum ElementField {
  Kind,
  Length,
  StartCurvature,
  EndCurvature,
  X,
  Y,
  Heading,
  /** The first point that lies beside it or beyond. */
  FirstPoint,
  /** If not 0, the first point that is known to lie beyond its middle, which keeps the legs of a hairpin apart. */
  MiddlePoint,
  /** Of the nodes beside it: the sum of their squared distances, and their number. */
  Squares,
  Nodes,
  /** The most that it misses a point by, or that it strays from their polyline once that is proved. */
  Stray,
  /** What is expected of its length and curvature, and the weight of missing that. */
  LengthAim,
  LengthPull,
  CurvatureAim,
  CurvaturePull,
  /** Of a road's arc: the interval of its curve's greatest curvature, as factors. */
  Least,
  Most,
  Count,
}

/** Point `PARTS * n` is node n, and those after it lie along its chord. */
export const PARTS = 4;

/** One row per node. */
export enum NodeField {
  X,
  Y,
  /** How many steps of points the chord to the next node has: 1, 2 or 4. */
  Parts,
  /** How far its middle point lies to its right, as a share of its length. */
  Bulge,
  /** The weight of the points along the chord, where a node has 1. */
  Weight,
  Count,
}
