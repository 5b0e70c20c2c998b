// Read by both AssemblyScript and TypeScript, so it keeps to what the two languages share.

/** One row per point of the unrolled line. */
export enum PointField {
  /** Metres along the road, and the sum of heading times length. */
  S,
  Y,
  /** Its number among the points of chain/. */
  Number,
  /** 1 for a node of the line, less for a point on a drawn chord. */
  Weight,
  Count,
}

/** One row per point, for the cheapest part that ends there. */
export enum PartField {
  Cost,
  First,
  Last,
  Heading,
  Curvature,
  Count,
}

/** One row per piece: a stretch of one curvature, which a spiral centred on its start leads into. */
export enum PieceField {
  Start,
  Spiral,
  /** 0 for a line. */
  Curvature,
  Variance,
  /** Of an arc's whole curve: the interval of its greatest curvature, as factors, and 1 if it explains its points. */
  Least,
  Most,
  IsExplained,
  Count,
}
