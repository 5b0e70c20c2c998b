// LandXML's alignments, as close points along their lines, arcs and spirals.

import { type Grid, LENGTH_UNIT_NAMES, LENGTH_UNITS, type LengthUnit } from "../../driveline/grid.js";
import { invalidFile, shown, within } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { warning } from "../../messages/warnings.js";
import { OWN_AXES } from "../axes.js";
import { checkFilePoints, checkTrackCount } from "../limits.js";
import { systemOf } from "../network/crs.js";
import type { ReadSettings } from "../read-options.js";
import { MISSING, type Purpose, Recording } from "../recording.js";
import { type Dialect, xmlNumber } from "../xml/dialect.js";
import { type Path, pathAlong, type Reading, type Spot, spotsApart, straightPath } from "./geometry.js";
import { heightFinder, type Intersection } from "./profile.js";
import { LINEAR_UNITS } from "./units.js";

type Attributes = Readonly<Record<string, string>>;

/** An element as the file has it. Its points may be named only further down, so they are read last. */
interface Written {
  kind: string;
  attributes: Attributes;
  content: string;
  children: Written[];
}

interface WrittenAlignment {
  attributes: Attributes;
  elements: Written[];
  profile: Written[];
}

const ELEMENTS = new Map([
  ["line", "Line"],
  ["curve", "Curve"],
  ["spiral", "Spiral"],
  ["irregularline", "IrregularLine"],
  ["chain", "Chain"],
]);
const POINTS = new Set(["start", "center", "pi", "end"]);
const INTERSECTIONS = new Set(["pvi", "paracurve", "unsymparacurve", "circcurve"]);
/** In metres. Elements that lie further apart are not one line, and a shorter one is rounding. */
const WIDEST_JOINT = 0.1;
const SHORTEST = 1e-6;

const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];
const numbersOf = (text: string): number[] => wordsOf(text).map((word) => xmlNumber("a coordinate", word));

function unitOf(name: string): LengthUnit {
  const unit = LENGTH_UNIT_NAMES.find((each) => LINEAR_UNITS[each]?.toLowerCase() === name.trim().toLowerCase());
  if (unit) return unit;
  throw invalidFile(`a unit must be one of ${Object.values(LINEAR_UNITS).join(", ")}, got ${shown(name)}.`);
}

/** Heights have other words for their units, which do not tell the two feet apart. */
function heightUnitOf(name: string | undefined, linear: LengthUnit): LengthUnit {
  if (name === "feet") return linear.endsWith("foot") ? linear : "foot";
  return name === undefined ? linear : unitOf(name.replace(/s$/, ""));
}

/** What turns a file's text into metres. */
interface Scales extends Reading {
  heightUnit: number;
  namedPoints: ReadonlyMap<string, string>;
}

function spotOf(numbers: readonly number[], { unit, heightUnit }: Scales): Spot {
  const [north, east, height = MISSING] = numbers;
  if (numbers.length === 2 || numbers.length === 3) return { x: unit * east, y: unit * north, z: heightUnit * height };
  throw invalidFile(`a point must be a northing, an easting and perhaps a height, got ${shown(numbers.join(" "))}.`);
}

function namedSpot(name: string, scales: Scales): Spot {
  const text = scales.namedPoints.get(name);
  if (text === undefined) throw invalidFile(`no CgPoint is named ${shown(name)}.`);
  return spotOf(numbersOf(text), scales);
}

function listedSpots({ kind, content }: Written, scales: Scales): Spot[] {
  const [numbers, width] = [numbersOf(content), kind === "pntlist3d" ? 3 : 2];
  const count = Math.ceil(numbers.length / width);
  return Array.from({ length: count }, (_, i) => spotOf(numbers.slice(i * width, (i + 1) * width), scales));
}

function pathsOf({ kind, attributes, content, children }: Written, scales: Scales): Path[] {
  const points: Partial<Record<string, Spot>> = {};
  for (const { kind, attributes, content } of children.filter((child) => POINTS.has(child.kind))) {
    const isNamed = content.trim() === "" && attributes.pntRef !== undefined;
    points[kind] = isNamed ? namedSpot(attributes.pntRef, scales) : spotOf(numbersOf(content), scales);
  }
  if (kind !== "chain" && kind !== "irregularline") return [pathAlong({ kind, attributes, points }, scales)];
  const listed = children
    .filter((child) => child.kind.startsWith("pntlist"))
    .flatMap((list) => listedSpots(list, scales));
  const spots =
    kind === "chain"
      ? wordsOf(content).map((name) => namedSpot(name, scales))
      : [points.start ?? [], listed, points.end ?? []].flat();
  return spots.slice(1).map((end, i) => straightPath(spots[i], end));
}

function intersectionOf({ attributes, content }: Written, { unit, heightUnit }: Scales): Intersection {
  const [station, height] = numbersOf(content);
  if (height === undefined)
    throw invalidFile(`a profile's point must be a station and a height, got ${shown(content)}.`);
  const half = xmlNumber("length", attributes.length ?? "0") / 2;
  const [before, after] = ["lengthIn", "lengthOut"].map((name) =>
    Math.abs(unit * (attributes[name] === undefined ? half : xmlNumber(name, attributes[name]))),
  );
  return { station: unit * station, z: heightUnit * height, before, after };
}

/** One recording, or one for each part where the elements break off. `count` is told of all new points. */
function recordingsOf(alignment: WrittenAlignment, scales: Scales, count: (points: number) => void): Recording[] {
  const { attributes, elements, profile } = alignment;
  const heightAt = profile.length > 1 ? heightFinder(profile.map((each) => intersectionOf(each, scales))) : undefined;
  let station = scales.unit * xmlNumber("staStart", attributes.staStart ?? "0");
  const parts: Recording[] = [];
  let reached: Spot | undefined;
  const add = ({ start, end, length, offsets }: Path): void => {
    if (!(length >= SHORTEST)) return;
    count(offsets.length);
    const jump = reached ? spotsApart(reached, start) : Infinity;
    const height = (share: number): number =>
      heightAt?.(station + share * length) ?? start.z + share * (end.z - start.z);
    if (jump > WIDEST_JOINT) {
      parts.push(new Recording());
      parts[parts.length - 1].add(start.x, start.y, height(0));
      if (reached) parts[parts.length - 1].warnings.push(warning("track-split", { jump }));
    }
    for (const [i, [east, north]] of offsets.entries()) {
      const place = i === offsets.length - 1 ? end : { x: start.x + east, y: start.y + north };
      parts[parts.length - 1].add(place.x, place.y, height((i + 1) / offsets.length));
    }
    [station, reached] = [station + length, end];
  };
  for (const [i, element] of elements.entries())
    within(`element ${i + 1} (${ELEMENTS.get(element.kind)})`, () => pathsOf(element, scales).forEach(add));
  const name = attributes.name?.trim();
  for (const [i, part] of parts.entries()) {
    part.name = name && parts.length > 1 ? `${name} (part ${i + 1})` : name;
    // A plan's points have 0 for every height.
    if (!part.z.some(Boolean)) part.z.fill(MISSING);
  }
  return parts;
}

function gridOf(unit: LengthUnit, system: Attributes): Grid {
  const name = system.name || system.horizontalCoordinateSystemName;
  const epsg = Number(/^\s*(?:EPSG:)?(\d+)\s*$/i.exec(system.epsgCode ?? "")?.[1]);
  return { unit, ...(name && { name }), ...(epsg && { epsg }), ...(system.ogcWktCode && { wkt: system.ogcWktCode }) };
}

/** Each alignment is a track, with the heights of its first profile. */
export function landXml(purpose: Purpose, options: ReadSettings): Dialect {
  const alignments: WrittenAlignment[] = [];
  const namedPoints = new Map<string, string>();
  let [units, system]: Attributes[] = [{}, {}];
  let alignment: WrittenAlignment | undefined;
  let hasProfile = false;
  const open: Written[] = [];

  function finish(): Recording[] {
    const { linearUnit = options.coordinates === "metres" ? "meter" : undefined, elevationUnit } = units;
    if (!alignments.some(({ elements }) => elements.length > 0)) throw invalidFile("This LandXML holds no alignment.");
    if (linearUnit === undefined)
      throw invalidFile(say`This LandXML has no Units. If it is in metres, add ${option("coordinates", "metres")}.`);
    const grid = gridOf(unitOf(linearUnit), system);
    const heightUnit = LENGTH_UNITS[heightUnitOf(elevationUnit, grid.unit)];
    const scales = { unit: LENGTH_UNITS[grid.unit], heightUnit, namedPoints, isFine: purpose === "polyline" };
    const { coordinates } =
      systemOf(grid.epsg, options.coordinates === "web-mercator" ? "web-mercator" : "metres") ?? {};
    let total = 0;
    const count = (points: number): void => {
      total += points;
      checkFilePoints(total);
    };
    return alignments
      .flatMap((each, i) =>
        within(`alignment ${shown(each.attributes.name ?? i + 1)}`, () => recordingsOf(each, scales, count)),
      )
      .map((recording) => Object.assign(recording, { coordinates, grid, axes: OWN_AXES, isMapped: true }));
  }

  return {
    open(kind, attributes) {
      open.push({ kind, attributes, content: "", children: [] });
      if (kind === "metric" || kind === "imperial") units = attributes;
      else if (kind === "coordinatesystem") system = attributes;
      else if (kind === "alignment") {
        [alignment, hasProfile] = [{ attributes, elements: [], profile: [] }, false];
        checkTrackCount(alignments.push(alignment));
      }
    },
    close(kind, content, parent) {
      const written = Object.assign(open.pop() as Written, { content });
      if (kind === "cgpoint" && content.trim() !== "") namedPoints.set(written.attributes.name, content);
      if (!alignment) return;
      if (kind === "alignment") alignment = undefined;
      else if (kind === "profalign") hasProfile = alignment.profile.length > 0;
      else if (parent === "coordgeom" && ELEMENTS.has(kind)) alignment.elements.push(written);
      else if (parent === "profalign" && INTERSECTIONS.has(kind) && !hasProfile) alignment.profile.push(written);
      else if (ELEMENTS.has(parent)) open[open.length - 1].children.push(written);
    },
    finish,
  };
}
