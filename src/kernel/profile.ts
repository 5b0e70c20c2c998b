// A profile is a line resampled at a fixed step, with its curvature.

import { SMOOTHING_REACH } from "../../assembly/road/layout.js";
import type { Pointer } from "./instance.js";
import { type LoadedLine, type PointColumns, takeLine } from "./line.js";
import { roadKernel as kernel } from "./modules.js";

/** The columns that are read off a line's points, where it has them. */
const CARRIED = ["z", "lat", "lon"] as const;

interface Columns<Column> extends Partial<Record<(typeof CARRIED)[number], Column>> {
  count: number;
  step: number;
  x: Column;
  y: Column;
  /** Radians turned within half a step of each sample; positive is left. */
  turning: Column;
  /** In 1/m, smoothed over the length of a short corner. */
  curvature: Column;
}

export type Profile = Columns<Float64Array>;
type LoadedProfile = Columns<Pointer>;

function mapColumns<From, To>(columns: Columns<From>, count: number, map: (column: From) => To): Columns<To> {
  const { step, x, y, z, lat, lon, turning, curvature } = columns;
  const optional = (column?: From): To | undefined => (column === undefined ? undefined : map(column));
  return {
    count,
    step,
    x: map(x),
    y: map(y),
    z: optional(z),
    lat: optional(lat),
    lon: optional(lon),
    turning: map(turning),
    curvature: map(curvature),
  };
}

/** Samples `first` to `last`, sharing the profile's memory. */
export const partOf = (profile: Profile, first: number, last: number): Profile =>
  first === 0 && last === profile.count - 1
    ? profile
    : mapColumns(profile, last + 1 - first, (column) => column.subarray(first, last + 1));

/** Lengths are in metres, angles in radians. src/road/tuning.ts explains those without a comment. */
export interface ProfileSettings {
  step: number;
  cut: number;
  noiseWindow: number;
  calmWindow: number;
  /** In 1/m; 0 skips the calming. */
  calmCurvature: number;
  /** 0 leaves the positions as they are. */
  positionWindow: number;
  cornerWindow: number;
  /** The corner window falls off over this length at its ends. */
  taper: number;
  hysteresis: number;
}

export interface Nodes {
  line: PointColumns & Partial<Record<(typeof CARRIED)[number], ArrayLike<number>>>;
  /** The line proper runs between these nodes. Any beyond them are its context. */
  first: number;
  last: number;
  /** The nodes that are followed by a gap, where no turn is known. */
  gaps: readonly number[];
}

export interface Resampled {
  profile: Profile;
  /** Samples of context before the line proper. */
  margin: number;
  /** Each node's metres from the start of the line proper. */
  along: Float64Array;
  /** For each reach, each node's turn where that is beyond the tolerance, else 0. */
  swerves?: Float64Array[];
}

/** Smoothing writes up to three values too many. */
const reserveSamples = (count: number): Pointer => kernel.reserve(count + 2);

/** The first and last steps of a noisy line point anywhere, so their turns count for less. */
function fadeEnds(turns: Pointer, count: number, reach: number): void {
  const values = kernel.floats.subarray(turns / 8, turns / 8 + count);
  for (let i = 0; i < reach && i < count; i++) {
    values[i] *= i / reach;
    values[count - 1 - i] *= i / reach;
  }
}

function smoothInto(profile: LoadedProfile, turns: Pointer, settings: ProfileSettings): void {
  const { calm, setWindow, square, smooth, smoothLegs, smoothPositions } = kernel.functions;
  const { count, step } = profile;
  const scratch = reserveSamples(count + 2 * SMOOTHING_REACH + 2);
  if (settings.calmCurvature > 0) fadeEnds(turns, count, (2 * settings.noiseWindow) / step);
  setWindow(settings.noiseWindow / step, 1, 1);
  smooth(turns, count, scratch, profile.turning);
  if (settings.calmCurvature > 0) {
    const [broad, energy] = [turns, profile.curvature];
    setWindow(settings.calmWindow / step, 1, 1);
    smooth(profile.turning, count, scratch, broad);
    square(profile.turning, count, energy);
    setWindow((2 * settings.calmWindow) / step, 1, 1);
    smooth(energy, count, scratch, energy);
    calm(profile.turning, broad, energy, count, (settings.calmCurvature * step) ** 2);
  }
  setWindow(settings.cornerWindow / step, settings.taper / step, 1 / step);
  smoothLegs(profile.turning, count, settings.hysteresis, scratch, profile.curvature);
  if (settings.positionWindow <= step) return;
  setWindow(settings.positionWindow / step, settings.positionWindow / step, 1);
  for (const column of [profile.x, profile.y]) smoothPositions(column, count, scratch, turns);
}

function loadProfile(nodes: Nodes, loaded: LoadedLine, along: Pointer, settings: ProfileSettings) {
  const { x, y, steps, turns } = loaded;
  const { line } = nodes;
  const exports = kernel.functions;
  const n = line.x.length;
  for (const node of nodes.gaps) kernel.floats.fill(0, turns / 8 + node, turns / 8 + node + 2);

  const start = kernel.floats[along / 8 + nodes.first];
  const distanceOf = (node: number): number => kernel.floats[along / 8 + node] - start;
  const length = distanceOf(nodes.last);
  const step = Math.min(settings.step, length / 2);
  const intervals = Math.round(length / step);
  const margin = Math.floor(start / step);
  const count = margin + 1 + Math.max(intervals, Math.floor(distanceOf(n - 1) / step));
  const column = (): Pointer => reserveSamples(count);
  const profile: LoadedProfile = {
    count,
    step,
    x: column(),
    y: column(),
    z: line.z && column(),
    lat: line.lat && column(),
    lon: line.lon && column(),
    turning: column(),
    curvature: column(),
  };

  kernel.run(() => {
    const behind = kernel.reserve(n);
    const ahead = kernel.reserve(n);
    const work = column();
    exports.configureSamples(start - margin * step, step, count);
    exports.measureReaches(steps, turns, n, settings.cut, behind, ahead);
    exports.spreadTurns(along, turns, behind, ahead, n, work);
    exports.measureSwings(steps, turns, n, behind, ahead);
    const befores = profile.turning;
    const shares = profile.curvature;
    exports.placeSamples(x, y, along, steps, behind, ahead, n, befores, shares, profile.x, profile.y);
    for (const name of CARRIED) {
      const values = line[name];
      const out = profile[name];
      if (!values || !out) continue;
      kernel.floats.set(values, steps / 8);
      exports.interpolate(steps, befores, shares, out);
    }
    smoothInto(profile, work, settings);
  });
  // The last sample is the line's very end, so its step alone is up to half as long again, or half as short.
  for (const name of ["x", "y", ...CARRIED] as const) {
    const values = line[name];
    const out = profile[name];
    if (values && out) kernel.floats[out / 8 + margin + intervals] = values[nodes.last];
  }
  return { profile, margin, start };
}

/** Resamples nodes, of which no two in a row coincide, and finds their curvature. */
export function resample(
  nodes: Nodes,
  settings: ProfileSettings,
  swerving?: { reaches: readonly number[]; tolerance: number },
): Resampled {
  const loaded = takeLine(nodes.line);
  return kernel.run(({ accumulateSteps, measureSwerves }) => {
    const n = nodes.line.x.length;
    const distances = kernel.reserve(n);
    accumulateSteps(loaded.steps, n, distances);
    const { profile, margin, start } = loadProfile(nodes, loaded, distances, settings);

    const swerves = swerving?.reaches.map((reach) => {
      const out = kernel.reserve(n);
      measureSwerves(loaded.x, loaded.y, distances, n, reach, swerving.tolerance, out);
      return out;
    });

    // The columns lie end to end, and one copy costs far less than one for each.
    const all = kernel.copyOut(distances, (kernel.reserve(0) - distances) / 8);
    const kept = (pointer: Pointer, count: number): Float64Array =>
      new Float64Array(all.buffer, pointer - distances, count);
    const along = kept(distances, n);
    if (start > 0) for (let i = 0; i < n; i++) along[i] -= start;
    return {
      profile: mapColumns(profile, profile.count, (pointer) => kept(pointer, profile.count)),
      margin,
      along,
      swerves: swerves?.map((pointer) => kept(pointer, n)),
    };
  });
}
