import type { PassFigures } from "./figures.js";

/**
 * The sum of the best times in each corner and straight, among the passes that count. Where a pass has no data at an end
 * of one, its time there is only a guess, and could flatter it.
 */
export function idealSeconds(passes: readonly PassFigures[]): number | null {
  const best = passes.find((pass) => pass.best);
  if (!best) return null;
  const partsOf = ({ corners, straights }: PassFigures): number[] => [
    ...corners.map((corner) => corner?.seconds ?? Number.NaN),
    ...straights.map((seconds, i) => (corners[i - 1] === null || corners[i] === null ? null : seconds) ?? Number.NaN),
  ];
  const all = passes.filter(({ excluded }) => !excluded).map(partsOf);
  return partsOf(best).reduce(
    (ideal, own, i) => ideal - all.reduce((gain, parts) => Math.max(gain, own - parts[i] || 0), 0),
    best.seconds,
  );
}
