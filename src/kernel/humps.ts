// The candidates for crests in a profile. Positions are indices of its samples.

import { CrestField } from "../../assembly/road/layout.js";
import { roadKernel as kernel } from "./modules.js";
import type { Profile } from "./profile.js";

/** Lengths are in metres. */
export interface CrestSettings {
  /** How far to either side the chord under a hump reaches, and the one under its very top. */
  chordReach: number;
  lipReach: number;
  /** The road's curvature counts from this far before a hump, and other humps from this far around it. */
  approachReach: number;
  surroundReach: number;
  leastHeight: number;
  /** On an approach of this mean radius a hump counts a quarter. */
  slowRadius: number;
}

export interface Hump {
  sample: number;
  /** Metres above the chord. */
  height: number;
  /** The height, discounted for a slow approach and for a road that is all humps. */
  prominence: number;
  /** In 1/m at the top; positive is convex. */
  verticalCurvature: number;
  /** The mean size of the curvature in plan on the way there. */
  approachCurvature: number;
}

export function findHumps({ z, curvature, count, step }: Profile, settings: CrestSettings): Hump[] {
  if (!z) return [];
  return kernel.run((exports) => {
    const samples = (metres: number): number => Math.min(count, Math.round(metres / step));
    const { chordReach, lipReach, approachReach, surroundReach, leastHeight, slowRadius } = settings;
    const chord = samples(chordReach);
    exports.configureCrests(
      chord,
      samples(lipReach),
      samples(approachReach),
      samples(surroundReach),
      leastHeight,
      slowRadius,
    );
    const out = kernel.reserve(CrestField.Count * Math.ceil(count / chord));
    const found = exports.findCrests(
      kernel.copyIn(z),
      kernel.copyIn(curvature),
      count,
      step,
      kernel.reserve(count),
      out,
    );
    const memory = kernel.floats;
    const humps: Hump[] = [];
    for (let row = out / 8; humps.length < found; row += CrestField.Count) {
      humps.push({
        sample: memory[row + CrestField.Sample] | 0,
        height: memory[row + CrestField.Height],
        prominence: memory[row + CrestField.Prominence],
        verticalCurvature: memory[row + CrestField.VerticalCurvature],
        approachCurvature: memory[row + CrestField.ApproachCurvature],
      });
    }
    return humps;
  });
}
