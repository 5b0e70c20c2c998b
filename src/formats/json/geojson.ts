import { isJsonObject, type JsonObject } from "../../beamng/notebook/types.js";
import { invalidFile, shown, within } from "../../errors.js";
import type { BlockWriter } from "../../network/blocks.js";
import { type Chooser, chooserOf, Role } from "../../network/choose.js";
import { idOf } from "../../network/tags.js";
import { RECORD_SEPARATOR } from "../detect-format.js";
import { checkNetworkSize } from "../limits.js";
import { type System, systemOf } from "../network/crs.js";
import { withNestedTags } from "../network/nested-tags.js";
import { RoadMap } from "../network/road-map.js";
import { listAt } from "../parse-json.js";
import type { ReadSettings } from "../read-options.js";
import { asDrivenOrDrawn, type Found, type Purpose, Recording, TrackList } from "../recording.js";
import { refusalOfRoot } from "../unread-formats.js";
import { pointList } from "./points.js";

/** What the shapes of a feature have in common. It is number `row` of its collection. */
interface Feature {
  row: number;
  id?: string;
  properties: JsonObject;
}

function nameOf(properties: JsonObject): string | undefined {
  const name = properties.name ?? properties.Name ?? properties.NAME ?? properties.title;
  return typeof name === "string" || typeof name === "number" ? String(name) : undefined;
}

/** Writes the lines of GeoJSON objects as ways, and keeps their other shapes for a file that has no line. */
export class Shapes {
  seen = 0;
  readonly rings: { ring: unknown[]; feature: Feature }[] = [];
  readonly points: unknown[] = [];
  /** The latest that was declared. PostGIS declares one in each geometry. */
  system: System;
  readonly #chooser: Chooser;

  constructor(
    private readonly writer: BlockWriter,
    private readonly options: ReadSettings,
    /** Whether every part and ring is a shape by itself, as those of a road are not. */
    private readonly areApart = false,
  ) {
    this.system = { coordinates: options.coordinates ?? "degrees" };
    this.#chooser = chooserOf(options.tags);
  }

  addLine(parts: unknown[], { row, id, properties }: Feature, isMulti = false): void {
    const { coordinateProperties, coordTimes, ...given } = properties;
    const times = (isJsonObject(coordinateProperties) ? coordinateProperties.times : undefined) ?? coordTimes;
    const timesOf = (i: number): unknown => (isMulti ? (Array.isArray(times) ? times[i] : undefined) : times);
    const tags = withNestedTags(given);
    const role = this.#chooser.roleOf(tags);
    const list = new TrackList(checkNetworkSize, asDrivenOrDrawn);
    for (const [i, part] of parts.entries())
      pointList(list.beginSegment(this.system.coordinates), part, "point", timesOf(i));
    const isOfMap = role === Role.road || role === Role.other;
    const { zone, grid } = this.system;
    const known = { id, properties: Object.keys(tags).length > 0 ? tags : undefined, zone, grid };
    for (const line of list.endTrack(isOfMap ? undefined : nameOf(tags), known)) {
      this.seen++;
      if (isOfMap) line.warnings.length = 0;
      if (role !== Role.none) this.writer.addLine(line, line.time.some(Number.isFinite) ? Role.recording : role, row);
    }
  }

  #addEach(node: JsonObject, feature: Feature): void {
    for (const part of listAt(node, "coordinates")) this.addLine([part], feature);
  }

  add(node: unknown, feature: Feature): void {
    if (node == null) return;
    if (!isJsonObject(node)) throw invalidFile(`expected a GeoJSON object, got ${shown(node)}.`);
    if (node.crs) this.system = systemOf(node.crs, this.options.coordinates) ?? this.system;
    switch (node.type) {
      case "FeatureCollection":
        for (const [i, each] of listAt(node, "features").entries())
          within(`feature ${i + 1}`, () => this.add(each, { row: feature.row || i + 1, properties: {} }));
        break;
      case "Feature": {
        const properties = isJsonObject(node.properties) ? node.properties : {};
        this.add(node.geometry, { row: feature.row, id: idOf(node) ?? idOf(properties), properties });
        break;
      }
      case "GeometryCollection":
        for (const geometry of listAt(node, "geometries")) this.add(geometry, feature);
        break;
      case "LineString":
        this.addLine([node.coordinates], feature);
        break;
      case "MultiLineString":
        if (this.areApart) this.#addEach(node, feature);
        else this.addLine(listAt(node, "coordinates"), feature, true);
        break;
      case "Polygon":
        if (this.areApart) this.#addEach(node, feature);
        else if (this.seen === 0) this.rings.push({ ring: listAt(node, "coordinates").slice(0, 1), feature });
        break;
      case "MultiPolygon":
        for (const coordinates of listAt(node, "coordinates")) this.add({ type: "Polygon", coordinates }, feature);
        break;
      case "Point":
        this.points.push(node.coordinates);
        break;
      case "MultiPoint":
        for (const point of listAt(node, "coordinates")) this.points.push(point);
        break;
      default:
        throw refusalOfRoot(String(node.type)) ?? invalidFile(`${shown(node.type)} is no GeoJSON type.`);
    }
  }
}

const LONG_ID = /(?<=[iI][dD]"\s{0,9}:\s{0,9})-?\d{16,}(?=\s*[,}])/g;

/** A double keeps about 16 digits, so longer ids that differ only at the end would become one. */
export function withLongIdsAsText(text: string): string {
  // A recce has no d at all, and a letter is found far sooner than the pattern, which takes a twentieth of its batch.
  if (!text.includes("d") && !text.includes("D")) return text;
  return /id"\s*:\s*-?\d{16}/i.test(text) ? text.replace(LONG_ID, '"$&"') : text;
}

/** The features of a sequence, each with the line on which it starts. Behind a separator, one may take several lines. */
export function featuresIn(text: string): { json: string; line: number }[] {
  const hasSeparators = text.startsWith(RECORD_SEPARATOR);
  let next = 1;
  return text.split(hasSeparators ? RECORD_SEPARATOR : "\n").flatMap((json) => {
    const line = next;
    next += hasSeparators ? json.split("\n").length - 1 : 1;
    return json.trim() === "" ? [] : { json, line };
  });
}

/** Each line is a track. Without any, the outlines of polygons are laps. Loose points have no order to drive. */
export function readGeoJson(data: JsonObject, options: ReadSettings, purpose: Purpose): Found {
  const map = new RoadMap("geojson", options);
  const shapes = new Shapes(map.writer, options, purpose === "polyline");
  shapes.add(data, { row: 0, properties: {} });
  if (shapes.seen === 0) {
    for (const { ring, feature } of shapes.rings)
      within(`feature ${feature.row || 1}`, () => shapes.addLine(ring, feature));
  }
  if (shapes.seen > 0) return map.finish(shapes.seen);
  if (purpose === "points") return [pointList(new Recording(shapes.system.coordinates), shapes.points)];
  const only = shapes.points.length > 0 ? ", only points" : "";
  throw invalidFile(`This GeoJSON holds no LineString${only}.`);
}
