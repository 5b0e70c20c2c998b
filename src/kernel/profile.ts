// A profile is a line resampled at a fixed step, with its curvature.

import { SMOOTHING_REACH } from "../../assembly/road/layout.js";
import {
  copyOut,
  floats,
  kernel,
  type Pointer,
  type Resident,
  reserve,
  withResident,
  withScratch,
} from "./instance.js";
import { type LoadedLine, loadLine, type PointColumns } from "./line.js";

/** The columns that are read off a line's points, where it has them. */
const CARRIED = ["z", "lat", "lon", "time"] as const;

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
  const { step, x, y, z, lat, lon, time, turning, curvature } = columns;
  const optional = (column?: From): To | undefined => (column === undefined ? undefined : map(column));
  return {
    count,
    step,
    x: map(x),
    y: map(y),
    z: optional(z),
    lat: optional(lat),
    lon: optional(lon),
    time: optional(time),
    turning: map(turning),
    curvature: map(curvature),
  };
}

/** Samples `first` to `last`, sharing the profile's memory. */
export const partOf = (profile: Profile, first: number, last: number): Profile =>
  mapColumns(profile, last + 1 - first, (column) => column.subarray(first, last + 1));

export const copyOf = (profile: Profile): Profile => mapColumns(profile, profile.count, (column) => column.slice());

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

export interface Nodes extends PointColumns, Partial<Record<(typeof CARRIED)[number], ArrayLike<number>>> {
  /** The line proper runs between these nodes. Any beyond them are its context. */
  first: number;
  last: number;
  /** The nodes that are followed by a gap, where no turn is known. */
  gaps: readonly number[];
}

/** For each node: its distance, and for each reach its turn where that is beyond the tolerance, else 0. */
export interface Swerves {
  along: Float64Array;
  angles: Float64Array[];
}

export interface Profiled<Samples = Profile> {
  profile: Samples;
  length: number;
  /** Samples of context before the line proper. */
  margin: number;
  /** Metres from the start of the line proper. */
  distanceOf(node: number): number;
  swerves(reaches: readonly number[], tolerance: number): Swerves;
}

/** Smoothing writes up to three values too many. */
const reserveSamples = (count: number): Pointer => reserve(count + 2);

/** The first and last steps of a noisy line point anywhere, so their turns count for less. */
function fadeEnds(turns: Pointer, count: number, reach: number): void {
  const values = floats().subarray(turns / 8, turns / 8 + count);
  for (let i = 0; i < reach && i < count; i++) {
    values[i] *= i / reach;
    values[count - 1 - i] *= i / reach;
  }
}

function smoothInto(profile: LoadedProfile, turns: Pointer, settings: ProfileSettings): void {
  const { calm, setWindow, square, smooth, smoothLegs, smoothPositions } = kernel();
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

/** Resamples nodes, of which no two in a row coincide, and finds their curvature. */
function loadProfile(nodes: Nodes, line: LoadedLine, settings: ProfileSettings): Profiled<LoadedProfile> {
  const { x, y, steps, turns } = line;
  const exports = kernel();
  const n = nodes.x.length;
  const along = reserve(n);
  exports.accumulateSteps(steps, n, along);
  for (const node of nodes.gaps) floats().fill(0, turns / 8 + node, turns / 8 + node + 2);

  const start = floats()[along / 8 + nodes.first];
  const distanceOf = (node: number): number => floats()[along / 8 + node] - start;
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
    z: nodes.z && column(),
    lat: nodes.lat && column(),
    lon: nodes.lon && column(),
    time: nodes.time && column(),
    turning: column(),
    curvature: column(),
  };

  withScratch(() => {
    const behind = reserve(n);
    const ahead = reserve(n);
    const work = column();
    exports.configureSamples(start - margin * step, step, count);
    exports.measureReaches(steps, turns, n, settings.cut, behind, ahead);
    exports.spreadTurns(along, turns, behind, ahead, n, work);
    exports.measureSwings(steps, turns, n, behind, ahead);
    const befores = profile.turning;
    const shares = profile.curvature;
    exports.placeSamples(x, y, along, steps, behind, ahead, n, befores, shares, profile.x, profile.y);
    for (const name of CARRIED) {
      const values = nodes[name];
      const out = profile[name];
      if (!values || !out) continue;
      floats().set(values, steps / 8);
      exports.interpolate(steps, befores, shares, out);
    }
    smoothInto(profile, work, settings);
  });
  // The last sample is the line's very end, so its step alone is up to half as long again, or half as short.
  for (const name of ["x", "y", ...CARRIED] as const) {
    const values = nodes[name];
    const out = profile[name];
    if (values && out) floats()[out / 8 + margin + intervals] = values[nodes.last];
  }
  const swerves = (reaches: readonly number[], tolerance: number): Swerves =>
    withScratch(() => {
      const out = reserve((reaches.length + 1) * n);
      for (const [i, reach] of reaches.entries())
        exports.measureSwerves(x, y, along, n, reach, tolerance, out + 8 * n * (i + 1));
      const all = copyOut(out, (reaches.length + 1) * n);
      for (let node = 0; node < n; node++) all[node] = distanceOf(node);
      return { along: all.subarray(0, n), angles: reaches.map((_, i) => all.subarray((i + 1) * n, (i + 2) * n)) };
    });
  return { profile, length, margin, distanceOf, swerves };
}

const NO_ROOM = new Float64Array(0);
/** Allocating a profile would cost a fifth of its analysis, so this room is lent out again and again. */
let spare = NO_ROOM;

/** Resamples a line, as the last step of `holdingLine`. The profile is valid during `work` alone; `copyOf` keeps it. */
export function withProfile<T>(nodes: Nodes, settings: ProfileSettings, work: (profiled: Profiled) => T): T {
  const line = loadLine(nodes);
  return withScratch(() => {
    const { profile: loaded, length, margin, distanceOf, swerves } = loadProfile(nodes, line, settings);
    const { count } = loaded;
    const needed = count * (4 + CARRIED.filter((name) => nodes[name]).length);
    const room = spare.length >= needed ? spare : new Float64Array(needed);
    spare = NO_ROOM;
    const columns: Resident[] = [];
    const profile = mapColumns(loaded, count, (pointer) => {
      const column = room.subarray(columns.length * count, (columns.length + 1) * count);
      column.set(floats().subarray(pointer / 8, pointer / 8 + count));
      columns.push([column, pointer]);
      return column;
    });
    try {
      return withResident(columns, () => work({ profile, length, margin, distanceOf, swerves }));
    } finally {
      spare = room;
    }
  });
}
