// LandXML 1.2. Points are northing first. Programs disagree on where `dir` counts from, so the points alone give directions.

import type { Grid } from "../../driveline/grid.js";
import { angleOf } from "../../geometry/elements.js";
import { checkOptionNames } from "../../options.js";
import { LINEAR_UNITS } from "../landxml/units.js";
import { type Drawable, type DrawingOptions, drawingOf, projectionOf } from "./drawing.js";
import { HEIGHT_OPTIONS, type HeightOptions, levelFinder } from "./heights.js";
import { apart, endOf, lengthOf, oneSided, type Piece, type Place, turningAtMost } from "./pieces.js";
import { fitRemark, lengthWriter, tag, xmlFile } from "./text.js";

const NAMESPACE = "http://www.landxml.org/schema/LandXML-1.2";
/** A spiral's two tangents must meet ahead of it, and an arc's ends must lie apart. */
const MOST_TURN = { line: 1, spiral: Math.PI / 2, arc: 1.5 * Math.PI };

function unitsTag(unit: Grid["unit"]): string {
  const linearUnit = LINEAR_UNITS[unit];
  const angles = { angularUnit: "decimal degrees", directionUnit: "decimal degrees" };
  if (unit.endsWith("metre")) {
    const others = { volumeUnit: "cubicMeter", temperatureUnit: "celsius", pressureUnit: "HPA" };
    return tag("Metric", { areaUnit: "squareMeter", linearUnit, ...others, ...angles });
  }
  const others = { volumeUnit: "cubicYard", temperatureUnit: "fahrenheit", pressureUnit: "inHG" };
  return tag("Imperial", { areaUnit: "squareFoot", linearUnit, ...others, ...angles });
}

function elementTag(piece: Piece, station: number, figure: (length: number) => string): string {
  const { type, start, heading, length, startCurvature, endCurvature } = piece;
  const point = (name: string, { x, y }: Place): string => tag(name, {}, `${figure(y)} ${figure(x)}`);
  const offStart = (ahead: number, left: number): Place => ({
    x: start.x + ahead * Math.cos(heading) - left * Math.sin(heading),
    y: start.y + ahead * Math.sin(heading) + left * Math.cos(heading),
  });
  const radiusOf = (curvature: number): string => (curvature === 0 ? "INF" : figure(1 / Math.abs(curvature)));
  const end = endOf(piece);
  const [first, last] = [point("Start", start), point("End", end)];
  const common = { length: figure(length), staStart: figure(station) };
  if (type === "line") return tag("Line", common, [first, last]);
  const turn = angleOf(piece);
  const rot = turn > 0 ? "ccw" : "cw";
  if (type === "arc") {
    const shape = { rot, crvType: "arc", radius: radiusOf(startCurvature), chord: figure(apart(start, end)) };
    return tag("Curve", { ...common, ...shape }, [first, point("Center", offStart(0, 1 / startCurvature)), last]);
  }
  const own = endOf({ ...piece, start: { x: 0, y: 0 }, heading: 0 });
  const shape = { rot, spiType: "clothoid", radiusStart: radiusOf(startCurvature), radiusEnd: radiusOf(endCurvature) };
  return tag("Spiral", { ...common, ...shape }, [
    first,
    point("PI", offStart(own.x - own.y / Math.tan(turn), 0)),
    last,
  ]);
}

/** An `Alignment` for each track, or for each of its parts between gaps. */
export function writeLandXml(tracks: readonly Drawable[], options: DrawingOptions & HeightOptions = {}): string {
  checkOptionNames(options, { projection: true, ...HEIGHT_OPTIONS });
  const projection = projectionOf(tracks, options, "utm");
  const own = drawingOf(tracks, projection);
  const drawing = LINEAR_UNITS[own.grid?.unit ?? "metre"] ? own : drawingOf(tracks, projection, true);
  const [figure, levelsOf] = [lengthWriter(drawing), levelFinder(tracks, drawing, options)];
  const alignments = drawing.chains.map(({ name, track, pieces }) => {
    const first = pieces[0].from * drawing.scale;
    let station = first;
    const parts = pieces.flatMap(oneSided).flatMap((piece) => turningAtMost(piece, MOST_TURN[piece.type]));
    const elements = parts.map((part) => {
      const element = elementTag(part, station, figure);
      station += part.length;
      return element;
    });
    const levels = levelsOf(track, pieces).map(({ along, z }) =>
      tag("PVI", {}, `${figure(first + along)} ${figure(z)}`),
    );
    const profile = levels.length > 0 ? [tag("Profile", { name }, [tag("ProfAlign", { name }, levels)])] : [];
    const desc = fitRemark(tracks[track], drawing);
    const attributes = { name, length: figure(lengthOf(pieces)), staStart: figure(first), desc };
    return tag("Alignment", attributes, [tag("CoordGeom", {}, elements), ...profile]);
  });
  const { unit = "metre", name, epsg, wkt } = drawing.grid ?? {};
  const [date, time] = new Date().toISOString().split(/[T.]/);
  return xmlFile(
    tag("LandXML", { xmlns: NAMESPACE, version: "1.2", date, time }, [
      tag("Units", {}, [unitsTag(unit)]),
      ...(name || epsg || wkt ? [tag("CoordinateSystem", { name, epsgCode: epsg, ogcWktCode: wkt })] : []),
      tag("Application", { name: "cornerfit" }),
      tag("Alignments", {}, alignments),
    ]),
  );
}
