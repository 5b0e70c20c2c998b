// Read by both AssemblyScript and TypeScript, so it keeps to what the two languages share.

/** What one look at a line's points tells. src/kernel/survey.ts explains each figure. */
export enum SurveyField {
  Length,
  ShortestStep,
  LongestStep,
  Spacing,
  Reversals,
  FlatPoints,
  Noise,
  Unevenness,
  Regularity,
  Persistence,
  HeightNoise,
  TerraceHeight,
  HeightSum,
  ClockAdvances,
  ClockRetreats,
  ClockStands,
  LongestInterval,
  CrawlingSteps,
  Count,
}

/** One row per straight run of points. src/kernel/chords.ts explains each figure. */
export enum ChordField {
  End,
  Length,
  Bow,
  Squares,
  Count,
}

/** One row per corner found. src/kernel/bends.ts explains each figure. */
export enum BendField {
  First,
  Last,
  Angle,
  Peak,
  Surround,
  Count,
}

/** One row per crest found. */
export enum CrestField {
  Sample,
  Height,
  Prominence,
  VerticalCurvature,
  ApproachCurvature,
  Count,
}

/** Smoothing reads this many samples past either end of its scratch column at most. */
export const SMOOTHING_REACH = 48;
