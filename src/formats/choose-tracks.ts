// The last steps of reading, shared by every format.

import type { Driveline } from "../driveline/driveline.js";
import { looksLikeDegrees, unroll } from "../driveline/projection.js";
import type { RawLine } from "../driveline/raw-line.js";
import { CornerfitError, invalidFile, shown } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import { warning } from "../messages/warnings.js";
import { inAxes, OWN_AXES } from "./axes.js";
import { decodedText } from "./detect-format.js";
import { lastLine } from "./limits.js";
import type { ReadSettings } from "./read-options.js";
import { type Content, type Found, linesIn } from "./recording.js";
import { toDriveline } from "./to-driveline.js";
import { fromWebMercator } from "./web-mercator.js";

const LEAST_POINTS = 3;
const MOST_LISTED = 10;

/** A file's name without its extension. A sim's drivelines all have the same names, so they take their folder's. */
export function trackNameOf(path = ""): string {
  const parts = path.replace(/\.gz$/i, "").split(/[\\/]/);
  const file = parts.pop() ?? "";
  const stem = file.replace(/(?<=.)\.\w+$/, "") || "track";
  if (!/^(?:(?:driveline|finalDriveline|drivelineSpline)\.json|driveline\.ini|fast_lane\.ai)$/i.test(file)) return stem;
  if (parts.at(-2) === "recce") parts.length -= 2;
  if (["aipacenotes", "rally", "ai"].includes(parts.at(-1) ?? "")) parts.pop();
  return /[^.]/.test(parts.at(-1) ?? "") ? parts[parts.length - 1] : stem;
}

export function listTracks(recordings: readonly RawLine[]): string {
  const names = recordings.slice(0, MOST_LISTED).map(({ name }, i) => `${i + 1} ${shown(name)}`);
  return names.join(", ") + (recordings.length > MOST_LISTED ? `, … ${recordings.length}` : "");
}

/** Names the nameless, and keeps the one that `track` asks for: by name before number, as ids are often numbers. */
export function chooseTracks(found: readonly RawLine[], fallbackName: string, track?: string | number): RawLine[] {
  const recordings = found.filter(({ x }) => x.length > 0);
  recordings.forEach((recording, i) => {
    recording.name ||= recordings.length > 1 ? `${fallbackName} ${i + 1}` : fallbackName;
  });
  if (track === undefined || recordings.length === 0) return recordings;
  const fold = (name = ""): string => name.normalize("NFKC").trim().toLowerCase();
  const exact = recordings.filter(({ name }) => name === track);
  const named =
    exact.length > 0 || typeof track !== "string" ? exact : recordings.filter(({ name }) => fold(name) === fold(track));
  if (named.length > 1) {
    const remedy = say`give ${option("track")} a number: ${listTracks(recordings)}`;
    throw new CornerfitError("ambiguous-input", say`${named.length} tracks are named ${shown(track)}; ${remedy}.`);
  }
  const hasId = ({ id, ways = [] }: RawLine): boolean => id === track || ways.some((way) => way.id === track);
  const hasName = ({ ways = [] }: RawLine): boolean => ways.some(({ properties }) => properties?.name === track);
  const chosen = named[0] ?? recordings[Number(track) - 1] ?? recordings.find(hasId) ?? recordings.find(hasName);
  if (chosen) return [chosen];
  throw new CornerfitError(
    "invalid-option",
    say`${option("track")} ${shown(track)} matches none of ${listTracks(recordings)}.`,
  );
}

/** Makes a result of what a reader finds. */
export type Taker<T> = (content: Content, found: Found, options: ReadSettings, fallbackName: string) => T;

/** A named line as a driveline, in the axes that the user gave. */
export function withFileOptions(line: RawLine, { axes }: ReadSettings): Driveline {
  line.axes = axes ?? line.axes;
  if (line.name?.includes("\uFFFD")) line.warnings = [...(line.warnings ?? []), warning("garbled-name", {})];
  return toDriveline(line);
}

/** The drivelines in a file. A short track passes beside a usable one, so that it does not take the others with it. */
export function tracksIn(content: Content, found: Found, options: ReadSettings, fallbackName: string): Driveline[] {
  const recordings = chooseTracks(linesIn(found), fallbackName, options.track);
  const most = recordings.reduce((longest, { x }) => Math.max(longest, x.length), 0);
  if (most < LEAST_POINTS && !(most === 2 && recordings[0].isMapped)) {
    const rule = `a track needs at least ${LEAST_POINTS} points, got ${most}`;
    const message = options.track ? `${rule}.` : `line ${lastLine(decodedText(content))}: ${rule} by the end.`;
    throw new CornerfitError("too-few-points", message);
  }
  // The longest track answers for the file whether its numbers look like degrees or Web Mercator.
  return recordings.map((recording) => {
    if (recording.x.length < most) recording.coordinates ??= "metres";
    return withFileOptions(recording, options);
  });
}

/** Degrees lie further from 0,0 than so many times their own extent, which a small shape seldom does. */
const FAR_FROM_ORIGIN = 5;

function mayBeDegrees({ x, y }: RawLine): boolean {
  const reachFrom = (east: number, north: number): number =>
    Float64Array.from(x).reduce((most, own, i) => Math.max(most, Math.hypot(own - east, y[i] - north) || 0), 0);
  return looksLikeDegrees({ x, y }) && Math.hypot(x[0], y[0]) > FAR_FROM_ORIGIN * reachFrom(x[0], y[0]);
}

/** The lines in a file as shapes. Their x and y may be in any unit, so neither their size nor their heights are judged. */
export function polylinesIn(_content: Content, found: Found, options: ReadSettings, fallbackName: string): Driveline[] {
  const recordings = chooseTracks(linesIn(found), fallbackName, options.track);
  if (recordings.length === 0) throw new CornerfitError("too-few-points", "The file holds no points.");
  return recordings.map((recording) => {
    const { coordinates, axes = OWN_AXES, warnings = [] } = recording;
    const doubts = coordinates === undefined && mayBeDegrees(recording) ? [warning("assumed-plane", {})] : [];
    return toDriveline({
      ...recording,
      coordinates: coordinates === undefined || coordinates === "lengths" ? "metres" : coordinates,
      axes: options.axes ?? axes,
      warnings: [...warnings.filter(({ code }) => code !== "assumed-metres"), ...doubts],
    });
  });
}

/** Points to fit a circle to. `z` is there only if every point has one. */
export interface FilePoints {
  x: Float64Array;
  y: Float64Array;
  z?: Float64Array;
  weights?: Float64Array;
}

/** Every point in a file, however few and uncleaned. Degrees and Web Mercator become metres from the first point. */
export function pointsIn(_content: Content, found: Found, options: ReadSettings, fallbackName: string): FilePoints {
  const recordings = chooseTracks(linesIn(found), fallbackName, options.track);
  if (recordings.length > 1) {
    throw new CornerfitError(
      "ambiguous-input",
      say`Pick one of the tracks with ${option("track")}: ${listTracks(recordings)}.`,
    );
  }
  const { x, y, z = [], weights = [], coordinates }: RawLine = recordings[0] ?? { x: [], y: [] };
  const points: FilePoints = { x: new Float64Array(x), y: new Float64Array(y) };
  if (z.length > 0 && !z.some(Number.isNaN)) points.z = new Float64Array(z);
  if (options.axes) Object.assign(points, inAxes(points, options.axes, coordinates === "degrees"));
  if (coordinates === "web-mercator") Object.assign(points, fromWebMercator(points));
  if (coordinates === "web-mercator" || coordinates === "degrees") Object.assign(points, unroll(points.y, points.x));
  if (weights.some((weight) => !Number.isNaN(weight))) {
    const lacking = x.findIndex((_, i) => !(weights[i] >= 0));
    if (lacking >= 0) throw invalidFile(`point ${lacking + 1}: it needs a weight of 0 or more.`);
    points.weights = new Float64Array(weights);
  }
  return points;
}
