// From a line of any form to a Road.

import { numbersOf } from "../driveline/clean/check.js";
import { type CleanLine, cleanLine } from "../driveline/clean/index.js";
import { type Driveline, POINT_COLUMNS, type RoadOptions, SOURCES } from "../driveline/driveline.js";
import { asDriveline, type PlainLine } from "../driveline/forms.js";
import { isExact } from "../driveline/quality.js";
import { checkOptionsObject, invalidOption } from "../errors.js";
import { findHumps } from "../kernel/humps.js";
import { holdingLine } from "../kernel/line.js";
import { copyOf, withProfile } from "../kernel/profile.js";
import type { Warning } from "../messages/warnings.js";
import { type RoadModel, type Station, SWERVE_REACHES } from "./model.js";
import { modelOf, Road, stationAt } from "./road.js";
import { type Stretch, united, widened } from "./stretch.js";
import { crestSettings, profileSettings, TUNING, type Tuning } from "./tuning.js";

/** Columns in metres or degrees, a list of points, a GeoJSON LineString or its Feature, or a Road. */
export type Line = PlainLine | Road;

const GAPS_LISTED = 5;
/** A corner within this many metres of a gap may go on inside it. */
const GAP_REACH = 20;

export function checkRoadOptions(options: RoadOptions): void {
  checkOptionsObject(options);
  const { reverse = false, lap = 1, source = "recorded", accuracy = 0 } = options;
  if (typeof reverse !== "boolean") throw invalidOption("reverse", "true or false", reverse);
  if (!Number.isInteger(lap) || lap < 1) throw invalidOption("lap", "a whole number from 1", lap);
  if (!SOURCES.includes(source)) throw invalidOption("source", SOURCES.join(" or "), source);
  if (!(Number.isFinite(accuracy) && accuracy >= 0)) throw invalidOption("accuracy", "0 metres or more", accuracy);
}

/** Only those of some options that make a road. */
export const roadOptionsOf = ({ reverse, lap, source, accuracy }: RoadOptions): RoadOptions => ({
  reverse,
  lap,
  source,
  accuracy,
});

function gapWarning(gaps: readonly Stretch[]): Warning {
  const places = gaps
    .slice(0, GAPS_LISTED)
    .map(({ start, end }) => `${Math.round(end - start)} m at ${Math.round(start)} m`);
  const rest = gaps.length > GAPS_LISTED ? ` and ${gaps.length - GAPS_LISTED} more` : "";
  const message = `The recording loses the road for ${places.join(", ")}${rest}; each gap is called as "no data".`;
  return { code: "signal-gap", message };
}

function withModel<T>(
  recording: Driveline,
  options: RoadOptions,
  tuning: Tuning,
  isTimed: boolean,
  work: (model: RoadModel, clean: CleanLine) => T,
): T {
  const clean = cleanLine(recording, options);
  const { line, first, last, closing, warnings, rows, isDrawn, spacing, grid, noise, drift, tolerance } = clean;
  const quality = { isDrawn, spacing, grid, noise, drift, tolerance };
  const { x, y, z, lat, lon } = line;
  const nodes = { x, y, z, lat, lon, time: isTimed ? line.time : undefined, first, last, gaps: clean.gaps };
  return withProfile(nodes, profileSettings(quality, tuning), ({ profile, length, margin, distanceOf, swerves }) => {
    const stretch = (from: number, to: number): Stretch => ({ start: distanceOf(from), end: distanceOf(to) });
    const gaps: Stretch[] = [];
    for (const node of clean.gaps) if (node >= first && node < last) gaps.push(stretch(node, node + 1));
    if (gaps.length > 0) warnings.push(gapWarning(gaps));
    const doubts: Stretch[] = [];
    for (const ends of clean.doubts) doubts.push(stretch(...ends));
    for (const gap of gaps) doubts.push(widened(gap, GAP_REACH));
    const model: RoadModel = {
      recording,
      options: roadOptionsOf(options),
      rows,
      length,
      laps: Array.from(clean.laps, (lap) => ({ number: lap.number, ...stretch(lap.first, lap.last) })),
      warnings,
      quality,
      tuning,
      gaps,
      doubts: united(doubts),
      humps: clean.showsCrests ? findHumps(profile, crestSettings(tuning)) : [],
      swerves: isExact(quality) ? undefined : swerves(SWERVE_REACHES, tolerance),
      profile,
      margin,
      lapLength: closing === undefined ? undefined : length + closing,
    };
    return work(model, clean);
  });
}

/** A road's options say how it was made from its recording, so giving them again changes nothing. */
function remade(road: Road, given: RoadOptions): Road {
  const { recording, options: own } = modelOf(road);
  const { reverse = road.reverse, lap = own.lap, source = own.source, accuracy = own.accuracy } = given;
  const isSame = reverse === road.reverse && lap === own.lap && source === own.source && accuracy === own.accuracy;
  if (isSame) return road;
  const made = createRoad(recording, { reverse, lap, source, accuracy });
  const { spreads, length } = modelOf(road);
  if (!spreads) return made;
  const turned = spreads.map((each) => ({ ...each, start: length - each.end, end: length - each.start })).reverse();
  return new Road({ ...modelOf(made), spreads: reverse === road.reverse ? spreads : turned });
}

function copiedLine(line: Driveline): Driveline {
  const { id, properties, ways, startLine, spline, warnings } = line;
  const copy: Driveline = {
    name: line.name,
    x: [],
    y: [],
    ...structuredClone({ id, properties, ways, startLine, spline, warnings }),
  };
  for (const name of POINT_COLUMNS) if (line[name]) copy[name] = new Float64Array(numbersOf(line[name]));
  return copy;
}

/** Cleans and resamples a line. The road keeps its own copy of the points. */
export function createRoad(line: Line, options: RoadOptions = {}): Road {
  checkRoadOptions(options);
  if (line instanceof Road) return remade(line, options);
  const kept = (model: RoadModel): Road =>
    new Road({ ...model, recording: copiedLine(model.recording), profile: copyOf(model.profile) });
  return holdingLine(() => withModel(asDriveline(line), options, TUNING, true, kept));
}

/** Runs `work` on a line's road without the cost of keeping it: the road has no times, and must not outlive `work`. */
export function withRoad<T>(
  line: Line,
  options: RoadOptions,
  work: (road: Road, clean?: CleanLine) => T,
  tuning = TUNING,
): T {
  checkRoadOptions(options);
  if (line instanceof Road) return work(remade(line, options));
  return holdingLine(() =>
    withModel(asDriveline(line), options, tuning, false, (model, clean) => work(new Road(model), clean)),
  );
}

/** Stations that were stored with an earlier release lie a little off today's. */
const SAME_PLACE_METRES = 3;

/** The road on which `stations` lie. Where neither `line` nor `options` gives its direction or lap, they are sought. */
export function roadThrough(stations: readonly Station[], line: Line, options: RoadOptions): Road {
  const given = createRoad(line, options);
  const holds = (road: Road): boolean =>
    stations.every(({ distance, x, y }) => {
      const place = stationAt(road, distance);
      return Math.hypot(place.x - x, place.y - y) <= SAME_PLACE_METRES;
    });
  if (holds(given)) return given;
  const laps = given.laps.length > 1 ? [undefined, ...given.laps.map(({ number }) => number)] : [given.lap];
  for (const lap of laps) {
    for (const reverse of options.reverse === undefined ? [false, true] : [options.reverse]) {
      const road = createRoad(given, { lap, reverse });
      if (holds(road)) return road;
    }
  }
  return given;
}
