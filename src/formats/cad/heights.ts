// An alignment has heights only at its joints, so a profile is taken from the line that it was fitted to.

import { polylineOf, startingWith } from "../../analysis/polyline.js";
import { ROAD_OPTIONS, type RoadOptions } from "../../driveline/driveline.js";
import { asDriveline } from "../../driveline/forms.js";
import { LENGTH_UNITS } from "../../driveline/grid.js";
import { CornerfitError, invalidArgument, shown } from "../../errors.js";
import { type OptionNames, pickOptions } from "../../options.js";
import { type Line, roadOf } from "../../road/create.js";
import { indexIn, valueAt } from "../../road/nearest.js";
import { modelOf, Road, stationAt } from "../../road/road.js";
import { type Drawable, type Drawing, isMeasured, toleranceOf } from "./drawing.js";
import { lengthOf, type Piece } from "./pieces.js";

export interface HeightOptions extends RoadOptions {
  /** The line or road that gave each track, with the options that it was given. Without them there are no heights. */
  lines?: readonly Line[];
}

export const HEIGHT_OPTIONS: OptionNames<HeightOptions> = { lines: true, ...ROAD_OPTIONS };

/** A height, so far along some pieces. */
export interface Level {
  along: number;
  z: number;
}

const STEP_METRES = 10;
/** A shape in an unknown unit may be very long in it. */
const MOST_STEPS = 1_000_000;

type Heights = (distance: number) => number;

function heightsOf(track: Drawable, line: Line, options: RoadOptions): Heights | undefined {
  const recording = line instanceof Road ? modelOf(line).recording : asDriveline(line);
  if (!recording.z) return undefined;
  if (!isMeasured(track)) {
    const { along, z = [] } = startingWith(
      polylineOf(recording, options.reverse),
      track.elements[0],
      toleranceOf(track),
    );
    return (distance) => valueAt(z, indexIn(along, distance));
  }
  const road = roadOf(line instanceof Road ? line : recording, options);
  if (Math.abs(road.length - track.length) <= road.step) return (distance) => stationAt(road, distance).z;
  throw new CornerfitError("invalid-argument", `${shown(track.name)} came from another line or another lap.`);
}

/** Gives the levels from end to end of some of a track's pieces, or none where its line has no heights. */
export function levelFinder(tracks: readonly Drawable[], { scale, grid }: Drawing, options: HeightOptions) {
  const { lines } = options;
  if (lines !== undefined && lines?.length !== tracks.length)
    throw invalidArgument(`the line that each of ${tracks.length} tracks came from`, lines);
  const step = STEP_METRES / LENGTH_UNITS[grid?.unit ?? "metre"];
  let known: { track: number; heights?: Heights } | undefined;
  return (track: number, pieces: readonly Piece[]): Level[] => {
    if (known?.track !== track)
      known = { track, heights: lines && heightsOf(tracks[track], lines[track], pickOptions(options, ROAD_OPTIONS)) };
    if (!known.heights) return [];
    const length = lengthOf(pieces);
    const steps = Math.min(MOST_STEPS, Math.ceil(length / step));
    const levels: Level[] = [];
    for (let k = 0, i = 0, passed = 0; k <= steps; k++) {
      const along = (length * k) / steps;
      while (i < pieces.length - 1 && along > passed + pieces[i].length) passed += pieces[i++].length;
      const { from, to } = pieces[i];
      const z = scale * known.heights(from + ((to - from) * (along - passed)) / pieces[i].length);
      if (Number.isFinite(z)) levels.push({ along, z });
    }
    if (!levels.some(({ z }) => z !== 0)) return [];
    // The road is level where its ends have no heights.
    if (levels[0].along > 0) levels.unshift({ ...levels[0], along: 0 });
    const last = levels[levels.length - 1];
    return last.along < length - length / steps / 2 ? [...levels, { ...last, along: length }] : levels;
  };
}
