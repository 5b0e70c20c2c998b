import { SurveyField } from "../../assembly/road/layout.js";
import { loadLine, type PointColumns } from "./line.js";
import { roadKernel as kernel } from "./modules.js";

/** What a line's points tell about their own quality. Lengths are in metres, in plan. */
export interface Survey {
  /** Not finite if any x or y is not. */
  length: number;
  shortestStep: number;
  longestStep: number;
  /** The median step. */
  spacing: number;
  /** The points at which the line turns by more than a right angle. */
  reversals: number[];
  /** About how many points lie within `flat` of the chord between their neighbours. */
  flatPoints: number;
  /** The standard deviation of the points' sideways scatter. */
  noise: number;
  /** The same by the median point, not by the calmer ones, so that it holds some of the road's own shape. */
  unevenness: number;
  /** The mean ratio of the shorter to the longer of two steps in a row. */
  regularity: number;
  /** 1 where each point turns the way the last did, -1 where they alternate. */
  persistence: number;
  heightNoise: number;
  /** The mean leap between two level stretches, which rounding makes; 0 if there is none. */
  terraceHeight: number;
  lacksHeights: boolean;
  /** Steps over which the clock goes forward, goes back, and stands still. */
  clockAdvances: number;
  clockRetreats: number;
  clockStands: number;
  /** In seconds. */
  longestInterval: number;
  /** Steps of under 1 m, made at under 1 m/s. */
  crawlingSteps: number;
}

/** Surveys a line of two or more points. */
export function surveyLine(line: PointColumns & { time?: ArrayLike<number> }, flat = 0): Survey {
  const { steps, turns } = loadLine(line);
  return kernel.run(() => {
    const { z, time } = line;
    const count = line.x.length;
    const out = kernel.reserve(SurveyField.Count);
    const points = kernel.reserve(count);
    kernel.functions.survey(
      steps,
      turns,
      z ? kernel.copyIn(z) : 0,
      time ? kernel.copyIn(time) : 0,
      count,
      flat,
      points,
      out,
    );
    const figures = kernel.floats.subarray(out / 8);
    return {
      length: figures[SurveyField.Length],
      shortestStep: figures[SurveyField.ShortestStep],
      longestStep: figures[SurveyField.LongestStep],
      spacing: figures[SurveyField.Spacing],
      reversals: Array.from(kernel.floats.subarray(points / 8, points / 8 + figures[SurveyField.Reversals])),
      flatPoints: figures[SurveyField.FlatPoints],
      noise: figures[SurveyField.Noise],
      unevenness: figures[SurveyField.Unevenness],
      regularity: figures[SurveyField.Regularity],
      persistence: figures[SurveyField.Persistence],
      heightNoise: figures[SurveyField.HeightNoise],
      terraceHeight: figures[SurveyField.TerraceHeight],
      lacksHeights: !Number.isFinite(figures[SurveyField.HeightSum]),
      clockAdvances: figures[SurveyField.ClockAdvances],
      clockRetreats: figures[SurveyField.ClockRetreats],
      clockStands: figures[SurveyField.ClockStands],
      longestInterval: figures[SurveyField.LongestInterval],
      crawlingSteps: figures[SurveyField.CrawlingSteps],
    };
  });
}

/** The offsets of runs of points that each lie within `radius` of their run's mean. */
export function groupNearby(x: ArrayLike<number>, y: ArrayLike<number>, radius: number): Int32Array {
  return kernel.run(() => {
    const offsets = kernel.reserve(x.length / 2 + 1);
    const groups = kernel.functions.groupNearby(kernel.copyIn(x), kernel.copyIn(y), x.length, radius, offsets);
    return kernel.indices.slice(offsets / 4, offsets / 4 + groups + 1);
  });
}

export function groupMeans(column: ArrayLike<number>, offsets: ArrayLike<number>): Float64Array {
  return kernel.run(() => {
    const groups = offsets.length - 1;
    const [values, pointer, out] = [
      kernel.copyIn(column),
      kernel.reserve(offsets.length / 2 + 1),
      kernel.reserve(groups),
    ];
    kernel.indices.set(offsets, pointer / 4);
    kernel.functions.groupMeans(values, pointer, groups, out);
    return kernel.copyOut(out, groups);
  });
}
