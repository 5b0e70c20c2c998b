import { ROAD_OPTIONS, type RoadOptions } from "../../driveline/driveline.js";
import { isMappedBackwards } from "../../driveline/line.js";
import { runsOf } from "../../geometry/curves.js";
import { checkOptionNames } from "../../options.js";
import { type Line, roadOf } from "../create.js";
import { modelOf, type Road, stationAt } from "../road.js";
import { idsAlong } from "../ways.js";
import { chainsOf, turnedChain } from "./chains.js";
import { curveOf, elementOf } from "./figures.js";
import type { Alignment, AlignmentElement, Curve } from "./types.js";

/** Where a ring is cut open depends on its direction, so a map's ring is always fitted the same way round. */
function chainsAlong(road: Road): ReturnType<typeof chainsOf> {
  const model = modelOf(road);
  const { seam, recording } = model;
  if (!seam || !recording.ways || road.reverse === isMappedBackwards(recording)) return chainsOf(model);
  const { chains, accuracy } = chainsOf(modelOf(roadOf(road, { reverse: !road.reverse })));
  return { chains: chains.toReversed().map((chain) => turnedChain(chain, road.length)), accuracy };
}

function alignmentOf(road: Road): Alignment {
  const model = modelOf(road);
  const { recording, fixes, lapLength } = model;
  const { id, properties, grid } = recording;
  const { chains, accuracy } = chainsAlong(road);
  const idsOf = idsAlong(road);
  const isClosed = lapLength !== undefined && chains.length === 1;
  const curves: Curve[] = [];
  const elements: AlignmentElement[] = [];
  for (const chain of chains) {
    for (const run of runsOf(chain, isClosed)) curves.push(curveOf(run, fixes, idsOf));
    for (const element of chain) elements.push(elementOf(element, fixes));
  }
  const measured = elements.reduce((sum, { length }) => sum + length, 0);
  return {
    name: road.name,
    ...(id !== undefined && { id }),
    ...(properties && { properties }),
    ...(grid && { grid }),
    length: road.length,
    curviness: (1000 * curves.reduce((sum, { angleDegrees }) => sum + angleDegrees, 0)) / measured || 0,
    accuracy,
    curves,
    elements,
    end: stationAt(road, road.length),
    gaps: road.gaps.map((gap) => ({ ...gap })),
    warnings: road.warnings.filter(({ code }) => code !== "no-crests").map((warning) => ({ ...warning })),
  };
}

/** Fits a line with the fewest straights, arcs and spirals that explain its points within their error. */
export function measureCurves(line: Line, options: RoadOptions = {}): Alignment {
  checkOptionNames(options, ROAD_OPTIONS);
  return alignmentOf(roadOf(line, options));
}
