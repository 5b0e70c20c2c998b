// From a line of any form to a Road.

import { checkedCopy } from "../driveline/clean/check.js";
import { cleanLine } from "../driveline/clean/clean-line.js";
import { gapsOf } from "../driveline/clean/gaps.js";
import type { Remark } from "../driveline/clean/repairs.js";
import { type Driveline, ROAD_OPTIONS, type RoadOptions, SOURCES } from "../driveline/driveline.js";
import { asDriveline, type PlainLine } from "../driveline/forms.js";
import { type Points, type RecordedLine, reversed, rowOf } from "../driveline/line.js";
import { isExact } from "../driveline/quality.js";
import { invalidOption } from "../errors.js";
import { findHumps } from "../kernel/humps.js";
import { resample } from "../kernel/profile.js";
import { inWords, type Warning, warning } from "../messages/warnings.js";
import { checkOptionNames } from "../options.js";
import { findDoubts } from "./doubts.js";
import { type Fixes, stretchesOfPoints, stretchesOfRows } from "./fixes.js";
import { chooseLap } from "./laps.js";
import { type RoadModel, type Station, SWERVE_REACHES } from "./model.js";
import { modelOf, Road, stationAt } from "./road.js";
import { isOpenOnMap, wrapAround } from "./seam.js";
import { mirrored, type Stretch, united, widened } from "./stretch.js";
import { crestSettings, profileSettings, TUNING, type Tuning } from "./tuning.js";

/** Columns in metres or degrees, a list of points, a GeoJSON LineString or its Feature, or a Road. */
export type Line = PlainLine | Road;

/** A corner within this many metres of a gap may go on inside it. */
const GAP_REACH = 20;

export function checkRoadOptions(options: RoadOptions): void {
  const { reverse = false, lap = 1, source = "recorded", accuracy = 0 } = options;
  if (typeof reverse !== "boolean") throw invalidOption("reverse", "true or false", reverse);
  if (!Number.isInteger(lap) || lap < 0) throw invalidOption("lap", "a whole number", lap);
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

/** The rows at which a road starts and ends. Only a lap leaves some of the recording out. */
function endRows(line: RecordedLine, { x }: Driveline, isLap: boolean): Points {
  const [first, last] = [rowOf(line, 0), rowOf(line, line.x.length - 1)];
  if (isLap) return [Math.round(first), Math.round(last)];
  return first < last ? [0, x.length - 1] : [x.length - 1, 0];
}

const repairWarning = ({ warning, rows }: Remark, fixes: Fixes, ends: Points): Warning =>
  rows.length === 0 ? warning : inWords({ ...warning, places: stretchesOfRows(fixes, rows, ends) });

function doubtedStretches(doubts: readonly Warning[], gaps: readonly Stretch[]): Stretch[] {
  if (doubts.length + gaps.length === 0) return [];
  return united([...doubts.flatMap(({ places = [] }) => places), ...gaps.map((gap) => widened(gap, GAP_REACH))]);
}

/** A merged line brings warnings whose places count from its own start. */
export const turnedWarning = (given: Warning, length: number): Warning =>
  given.places?.length ? inWords({ ...given, places: mirrored(given.places, length) }) : given;

function modelFrom(recording: Driveline, options: RoadOptions, tuning: Tuning): RoadModel {
  const { reverse = false, lap } = options;
  const clean = cleanLine(recording, options);
  const { chosen, cutting, warnings: lapWarnings } = chooseLap(clean, lap, recording);
  const { quality } = chosen;
  const driven = reverse ? reversed(chosen.line) : chosen.line;
  const isOpen = lap === undefined && isOpenOnMap(recording);
  const { line, first, last, seam } = wrapAround(driven, chosen, isOpen);
  const nodes = { line, first, last, gaps: gapsOf(line) };
  const swerving = isExact(quality) ? undefined : { reaches: SWERVE_REACHES, tolerance: quality.tolerance };
  const { profile, along, margin, swerves } = resample(nodes, profileSettings(quality, tuning), swerving);

  const fixes: Fixes = { line, first, last, gaps: nodes.gaps, along };
  const placed = (points: readonly Points[]): Stretch[] => stretchesOfPoints(fixes, points, reverse);
  const rows = endRows(driven, recording, lap !== undefined);
  const gaps: Stretch[] = [];
  for (const i of fixes.gaps) if (i >= first && i < last) gaps.push({ start: along[i], end: along[i + 1] });
  const doubts = findDoubts(chosen, placed);
  const ownLaps = cutting.cuts.map(({ number, points }) => ({ number, ...placed([points])[0] }));
  const warnings: Warning[] = [];
  for (const each of recording.warnings ?? []) warnings.push(reverse ? turnedWarning(each, along[last]) : each);
  for (const remark of clean.remarks) warnings.push(repairWarning(remark, fixes, rows));
  warnings.push(...lapWarnings, ...doubts);
  if (gaps.length > 0) warnings.push(warning("signal-gap", {}, gaps));
  return {
    recording,
    options,
    rows,
    fixes,
    quality,
    evidence: chosen.evidence,
    showsCrests: clean.showsCrests,
    length: along[last],
    laps: reverse ? ownLaps.reverse() : ownLaps,
    cutting,
    measured: clean.measured,
    warnings,
    tuning,
    gaps,
    doubts: doubtedStretches(doubts, gaps),
    humps: clean.showsCrests ? findHumps(profile, crestSettings(tuning)) : [],
    swerves,
    profile,
    margin,
    seam,
    lapLength: seam && along[last] + seam.closing,
  };
}

/** A road's options say how it was made from its recording, so giving them again changes nothing. */
function remade(road: Road, given: RoadOptions): Road {
  const { recording, options: own, tuning, spreads, length } = modelOf(road);
  const { reverse = road.reverse, lap = own.lap, source = own.source, accuracy = own.accuracy } = given;
  const isSame = reverse === road.reverse && lap === own.lap && source === own.source && accuracy === own.accuracy;
  if (isSame) return road;
  const model = modelFrom(recording, { reverse, lap, source, accuracy }, tuning);
  return new Road({ ...model, spreads: spreads && reverse !== road.reverse ? mirrored(spreads, length) : spreads });
}

/** The road of a line, by those of `options` that make one. It holds on to the line's own columns. */
export function roadOf(line: Line, options: RoadOptions, tuning = TUNING): Road {
  checkRoadOptions(options);
  if (line instanceof Road) return remade(line, options);
  return new Road(modelFrom(asDriveline(line), roadOptionsOf(options), tuning));
}

/** Cleans and resamples a line. The road keeps its own copy of the points. */
export function createRoad(line: Line, options: RoadOptions = {}): Road {
  checkOptionNames(options, ROAD_OPTIONS);
  return roadOf(line instanceof Road ? line : checkedCopy(asDriveline(line)), options);
}

/** Stations that were stored with an earlier release lie a little off today's. */
const SAME_PLACE_METRES = 3;

/** The road on which `stations` lie. Where neither `line` nor `options` gives its direction or lap, they are sought. */
export function roadThrough(stations: readonly Station[], line: Line, options: RoadOptions): Road {
  const given = roadOf(line, options);
  const holds = (road: Road): boolean =>
    stations.every(({ distance, x, y }) => {
      const place = stationAt(road, distance);
      return Math.hypot(place.x - x, place.y - y) <= SAME_PLACE_METRES;
    });
  if (holds(given)) return given;
  const laps = given.laps.length > 1 ? [undefined, ...given.laps.map(({ number }) => number)] : [given.lap];
  for (const lap of laps) {
    for (const reverse of options.reverse === undefined ? [false, true] : [options.reverse]) {
      const road = roadOf(given, { lap, reverse });
      if (holds(road)) return road;
    }
  }
  return given;
}
