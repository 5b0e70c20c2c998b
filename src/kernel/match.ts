// Matching passes to a guide in driving order, and fitting one line to them all.

import { FIX_SCRATCH, NODE_SCRATCH, PLACES, Place } from "../../assembly/match/layout.js";
import { matchKernel as kernel } from "./modules.js";

/** A line of evenly spaced nodes. `known` is 0 for those that only bridge a gap, and 1 for the rest. */
export type Guide = Record<"x" | "y" | "known", Float64Array>;

/** `steps[i]` is the metres to the next fix, `gaps[i]` 1 if that step is a gap, and `reach[i]` how far off it may lie. */
export type Fixes = Record<"x" | "y" | "steps" | "gaps" | "reach", Float64Array>;

export interface Match {
  /** 1 for a pass that runs the way of the guide, and -1 for one against it. */
  way: number;
  /** For each fix, its place between two nodes and its metres to the left of that; NaN where it is off the guide. */
  nodes: Float64Array;
  offsets: Float64Array;
}

/** In metres. No fix may reach further. */
export const MOST_REACH = 48;

/** Matches each pass of two or more fixes whichever way fits it better. The nodes lie `spacing` metres apart. */
export function matchPasses(guide: Guide, spacing: number, passes: readonly Fixes[]): Match[] {
  const { indexNodes, findPlaces, chooseRoute } = kernel.functions;
  return kernel.run(() => {
    const size = guide.x.length;
    const buckets = 2 ** Math.ceil(Math.log2(size));
    const room = kernel.reserve(Math.ceil((buckets + size) / 2));
    indexNodes(
      kernel.copyIn(guide.x),
      kernel.copyIn(guide.y),
      kernel.copyIn(guide.known),
      size,
      MOST_REACH / 2,
      buckets,
      room,
    );
    return passes.map((pass) =>
      kernel.run(() => {
        const count = pass.x.length;
        const [steps, reach, gaps] = [kernel.copyIn(pass.steps), kernel.copyIn(pass.reach), kernel.copyIn(pass.gaps)];
        const [places, trail] = [
          kernel.reserve(count * PLACES * Place.Count),
          kernel.reserve(Math.ceil((count * (PLACES + 1)) / 8)),
        ];
        findPlaces(kernel.copyIn(pass.x), kernel.copyIn(pass.y), reach, gaps, count, places);
        const [along, against] = [1, -1].map((way) => {
          const [nodes, offsets] = [kernel.reserve(count), kernel.reserve(count)];
          const cost = chooseRoute(places, steps, reach, gaps, count, spacing, way, trail, nodes, offsets);
          return { way, nodes, offsets, cost };
        });
        const { way, nodes, offsets } = against.cost < along.cost ? against : along;
        return { way, nodes: kernel.copyOut(nodes, count), offsets: kernel.copyOut(offsets, count) };
      }),
    );
  });
}

/** The fixes of all passes, run after run. `links[i]` ties the drift of fix i to the next one's. */
export type WeighedFixes = Record<"x" | "y" | "nodes" | "weights" | "links", Float64Array>;

/** assembly/match/fit.ts explains these. */
export type LineFitSettings = Record<"stiffness" | "suppleTurn" | "fading" | "driftPull" | "rounds", number>;

/** The guide, moved onto the line that fits the fixes, and each fix's place on that. */
export function fitLine(guide: Guide, fixes: WeighedFixes, settings: LineFitSettings): Guide & { nodes: Float64Array } {
  return kernel.run(() => {
    const [size, count] = [guide.x.length, fixes.x.length];
    const [x, y, nodes] = [kernel.copyIn(guide.x), kernel.copyIn(guide.y), kernel.copyIn(fixes.nodes)];
    kernel.functions.configureFitLine(settings.stiffness, settings.suppleTurn, settings.fading, settings.driftPull);
    kernel.functions.fitLine(
      x,
      y,
      kernel.copyIn(guide.known),
      size,
      kernel.copyIn(fixes.x),
      kernel.copyIn(fixes.y),
      nodes,
      kernel.copyIn(fixes.weights),
      kernel.copyIn(fixes.links),
      count,
      settings.rounds,
      kernel.reserve(NODE_SCRATCH * size),
      kernel.reserve(FIX_SCRATCH * count),
    );
    return {
      x: kernel.copyOut(x, size),
      y: kernel.copyOut(y, size),
      known: guide.known,
      nodes: kernel.copyOut(nodes, count),
    };
  });
}
