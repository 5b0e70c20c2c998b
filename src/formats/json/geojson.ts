import { isJsonObject, type JsonObject } from "../../beamng/notebook/types.js";
import type { Coordinates, RawLine } from "../../driveline/raw-line.js";
import { invalidFile, shown, within } from "../../errors.js";
import { idOf } from "../../network/way.js";
import { checkNetworkSize } from "../limits.js";
import { crsOf } from "../network/crs.js";
import { roadsOf } from "../network/roads.js";
import { listAt } from "../parse-json.js";
import type { ReadSettings } from "../read-options.js";
import { type Purpose, Recording, TrackList } from "../recording.js";
import { refusalOfRoot } from "../unread-formats.js";
import { pointList } from "./points.js";

interface Shapes {
  options: ReadSettings;
  /** The latest that was declared. PostGIS declares one in each geometry. */
  coordinates: Coordinates;
  lines: TrackList;
  rings: TrackList;
  points: unknown[];
}

function nameOf(properties: JsonObject): string | undefined {
  const name = properties.name ?? properties.Name ?? properties.NAME ?? properties.title;
  return typeof name === "string" || typeof name === "number" ? String(name) : undefined;
}

function collect(node: unknown, properties: JsonObject, shapes: Shapes, id?: string): void {
  if (node == null) return;
  if (!isJsonObject(node)) throw invalidFile(`expected a GeoJSON object, got ${shown(node)}.`);
  if (node.crs) shapes.coordinates = crsOf(node.crs, shapes.options.coordinates) ?? shapes.coordinates;
  const { coordinateProperties, coordTimes, ...tags } = properties;
  const times = (isJsonObject(coordinateProperties) ? coordinateProperties.times : undefined) ?? coordTimes;
  const add = (to: TrackList, lines: unknown[], lineTimes: unknown = []): void => {
    const timesOf = (i: number): unknown => (Array.isArray(lineTimes) ? lineTimes[i] : undefined);
    for (const [i, line] of lines.entries()) pointList(to.beginSegment(shapes.coordinates), line, "point", timesOf(i));
    to.endTrack(nameOf(properties), { id, properties: Object.keys(tags).length > 0 ? tags : undefined });
  };
  switch (node.type) {
    case "FeatureCollection":
      for (const [i, feature] of listAt(node, "features").entries()) {
        // A feature without an id takes its number, so that a joined road can list it.
        const number = shapes.options.join === undefined ? undefined : String(i + 1);
        within(`feature ${i + 1}`, () => collect(feature, {}, shapes, number));
      }
      break;
    case "Feature": {
      const own = isJsonObject(node.properties) ? node.properties : {};
      collect(node.geometry, own, shapes, idOf(node) ?? idOf(own) ?? id);
      break;
    }
    case "GeometryCollection":
      for (const geometry of listAt(node, "geometries")) collect(geometry, properties, shapes, id);
      break;
    case "LineString":
      add(shapes.lines, [node.coordinates], [times]);
      break;
    case "MultiLineString":
      add(shapes.lines, listAt(node, "coordinates"), times);
      break;
    case "Polygon":
      add(shapes.rings, listAt(node, "coordinates").slice(0, 1));
      break;
    case "MultiPolygon":
      for (const coordinates of listAt(node, "coordinates"))
        collect({ type: "Polygon", coordinates }, properties, shapes, id);
      break;
    case "Point":
      shapes.points.push(node.coordinates);
      break;
    case "MultiPoint":
      for (const point of listAt(node, "coordinates")) shapes.points.push(point);
      break;
    default:
      throw refusalOfRoot(String(node.type)) ?? invalidFile(`${shown(node.type)} is no GeoJSON type.`);
  }
}

/** Each line is a track. Without any, the outlines of polygons are laps. Loose points have no order to drive. */
export function readGeoJson(data: JsonObject, options: ReadSettings, purpose: Purpose): RawLine[] {
  const shapes: Shapes = {
    options,
    coordinates: options.coordinates ?? "degrees",
    lines: new TrackList(checkNetworkSize),
    rings: new TrackList(),
    points: [],
  };
  collect(data, {}, shapes);
  const { coordinates, lines, rings, points } = shapes;
  const { tracks } = lines.tracks.length > 0 ? lines : rings;
  if (tracks.length > 0) return roadsOf(tracks, options);
  if (purpose === "points") return [pointList(new Recording(coordinates), points)];
  const only = points.length > 0 ? ", only points" : "";
  throw invalidFile(`This GeoJSON holds no LineString${only}.`);
}
