// Lines in well-known binary and well-known text, in their ISO and PostGIS forms. Of the readers of WKB on npm,
// wkx is abandoned and needs Node's Buffer, and that of loaders.gl brings 30 MB of other packages.
import { invalidFile, shown } from "../../errors.js";
import { checkNesting } from "../limits.js";

export interface Line {
  x: number[];
  y: number[];
  z?: number[];
}

/** Points and areas have no lines. */
export interface Geometry {
  lines: Line[];
  /** The EPSG code that it carries, if any. */
  srid?: number;
}

const TYPES = { point: 1, line: 2, polygon: 3, lastMulti: 7, firstCurved: 8, lastCurved: 11 };
const POSTGIS_FLAGS = { z: 0x80000000, m: 0x40000000, srid: 0x20000000 };
const curved = (): Error =>
  invalidFile("the geometry has true arcs; make lines of them with ogr2ogr -nlt CONVERT_TO_LINEAR.");

function addPoint(line: Line, x: number, y: number, z: number): void {
  if (!Number.isFinite(x + y)) throw invalidFile(`a point of the line must be finite, got ${x}, ${y}.`);
  line.x.push(x);
  line.y.push(y);
  line.z?.push(z);
}

export function decodeWkb(bytes: Uint8Array): Geometry {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const geometry: Geometry = { lines: [] };
  let at = 0;
  const pass = (size: number): number => {
    at += size;
    if (at > bytes.length) throw invalidFile("the WKB is cut off.");
    return at - size;
  };
  const readPart = (depth: number): void => {
    checkNesting(depth);
    const isLittle = bytes[pass(1)] === 1;
    const whole = (): number => view.getUint32(pass(4), isLittle);
    const code = whole();
    const [type, iso] = [(code & 0xffff) % 1000, Math.floor((code & 0xffff) / 1000)];
    const [hasZ, hasM] = [Boolean(code & POSTGIS_FLAGS.z || iso & 1), Boolean(code & POSTGIS_FLAGS.m || iso & 2)];
    if (code & POSTGIS_FLAGS.srid) geometry.srid = whole();
    if (type >= TYPES.firstCurved && type <= TYPES.lastCurved) throw curved();
    const pointBytes = 8 * (2 + Number(hasZ) + Number(hasM));
    if (type > TYPES.polygon && type <= TYPES.lastMulti)
      for (let parts = whole(); parts > 0; parts--) readPart(depth + 1);
    // In a collection, a line may follow these.
    if (type === TYPES.point && depth > 1) pass(pointBytes);
    if (type === TYPES.polygon && depth > 1) for (let rings = whole(); rings > 0; rings--) pass(whole() * pointBytes);
    if (type !== TYPES.line) return;
    const line: Line = { x: [], y: [], z: hasZ ? [] : undefined };
    for (let points = whole(); points > 0; points--) {
      const start = pass(pointBytes);
      addPoint(
        line,
        view.getFloat64(start, isLittle),
        view.getFloat64(start + 8, isLittle),
        hasZ ? view.getFloat64(start + 16, isLittle) : 0,
      );
    }
    geometry.lines.push(line);
  };
  readPart(1);
  return geometry;
}

const WKT = /^\s*(?:SRID=(\d+);\s*)?([A-Z]+?)\s*(ZM|Z|M)?\s*(\(|EMPTY\s*$)/i;
const WKT_PART = /(linestring|point|polygon|circularstring|curve)\s*(ZM|Z|M)?|\(([^()]*)\)/gi;

export function decodeWkt(text: string): Geometry {
  const [, srid, type = "", dimensions = "", opening] = WKT.exec(text) ?? [];
  if (/curve|circular/i.test(type)) throw curved();
  if (!/point|linestring|polygon|collection/i.test(type)) throw invalidFile(`expected WKT or WKB, got ${shown(text)}.`);
  const geometry: Geometry = { lines: [], srid: srid ? Number(srid) : undefined };
  if (!/linestring|collection/i.test(type) || opening !== "(") return geometry;
  if (text.split("(").length !== text.split(")").length)
    throw invalidFile("the WKT is cut off, or its cell lacks quotes.");
  // Each list of points belongs to the last type that was named, which in a collection may be any.
  let [isLine, isMeasured] = [false, false];
  for (const [, named, own = dimensions, list] of text.matchAll(WKT_PART)) {
    if (/curve|string/i.test(named) && !/linestring/i.test(named)) throw curved();
    if (named) [isLine, isMeasured] = [/linestring/i.test(named), own.toUpperCase() === "M"];
    if (named || !isLine) continue;
    const points = list.split(",").map((point) => point.trim().split(/\s+/).map(Number));
    const line: Line = { x: [], y: [], z: points[0].length > 2 && !isMeasured ? [] : undefined };
    for (const [x, y, z = Number.NaN] of points) addPoint(line, x, y, z);
    geometry.lines.push(line);
  }
  return geometry;
}

const HEX = /^(?:\\x|0x)?(0[01][\da-f]{8,})$/i;

/** GeoArrow's line is a list of points, and its multi-line a list of those. */
function linesOfList(list: readonly unknown[]): Line[] {
  if (list.every(Array.isArray)) return list.flatMap(linesOfList);
  const points = list as { x: number; y: number; z?: number }[];
  const line: Line = { x: [], y: [], z: points[0]?.z === undefined ? undefined : [] };
  for (const point of points) addPoint(line, point?.x, point?.y, point?.z ?? Number.NaN);
  return [line];
}

/** A table's cell: WKB as bytes or in hexadecimal, WKT, a GeoArrow list, or nothing. */
export function decodeGeometry(cell: unknown): Geometry {
  if (cell instanceof Uint8Array && cell[0] <= 1) return decodeWkb(cell);
  if (Array.isArray(cell)) return { lines: linesOfList(cell) };
  const text = (cell instanceof Uint8Array ? new TextDecoder().decode(cell) : String(cell ?? "")).trim();
  if (/^(?:null|nan?|none|\\n)?$/i.test(text)) return { lines: [] };
  const digits = HEX.exec(text)?.[1];
  if (!digits) return decodeWkt(text);
  return decodeWkb(
    new Uint8Array(digits.length >> 1).map((_, i) => Number.parseInt(digits.slice(2 * i, 2 * i + 2), 16)),
  );
}

/** For finding the column, so a cell that is no geometry is no fault. */
export function holdsLine(cell: unknown): boolean {
  if (typeof cell === "string" && !/^\s*(?:SRID|LINE|MULTI|GEOMETRYC|\\x|0[01x])/i.test(cell)) return false;
  try {
    return decodeGeometry(cell).lines.length > 0;
  } catch {
    return false;
  }
}
