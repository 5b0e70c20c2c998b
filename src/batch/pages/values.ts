// Texts and geometries in Parquet's plain encoding: each behind its length in bytes.
import type { Geometry, Position } from "../rows/geometry.js";

/** In UTF-8, for each unit of a string. */
const MOST_BYTES_A_UNIT = 3;

export function textBytes(texts: readonly string[]): Uint8Array {
  const list = Buffer.allocUnsafe(texts.reduce((sum, { length }) => sum + 4 + MOST_BYTES_A_UNIT * length, 0));
  let at = 0;
  for (const text of texts) {
    const size = list.write(text, at + 4);
    at = list.writeUInt32LE(size, at) + size;
  }
  return list.subarray(0, at);
}

const WKB_TYPES = { LineString: 2, MultiLineString: 5 } as const;
/** The byte order, the type, and a count of points or lines. */
const WKB_HEAD = 9;

const lineSize = (line: readonly Position[]): number => WKB_HEAD + 16 * line.length;

const sizeOf = ({ type, coordinates }: Geometry): number =>
  type === "LineString" ? lineSize(coordinates) : coordinates.reduce((sum, line) => sum + lineSize(line), WKB_HEAD);

/** As well-known binary, all into one buffer. */
export function geometryBytes(shapes: readonly Geometry[]): Uint8Array {
  const bytes = new Uint8Array(shapes.reduce((sum, shape) => sum + 4 + sizeOf(shape), 0));
  const view = new DataView(bytes.buffer);
  let at = 0;
  const head = (type: Geometry["type"], count: number): void => {
    bytes[at] = 1;
    view.setUint32(at + 1, WKB_TYPES[type], true);
    view.setUint32(at + 5, count, true);
    at += WKB_HEAD;
  };
  for (const shape of shapes) {
    view.setUint32(at, sizeOf(shape), true);
    at += 4;
    if (shape.type === "MultiLineString") head(shape.type, shape.coordinates.length);
    for (const line of shape.type === "LineString" ? [shape.coordinates] : shape.coordinates) {
      head("LineString", line.length);
      for (let i = 0; i < line.length; i++, at += 16) {
        view.setFloat64(at, line[i][0], true);
        view.setFloat64(at + 8, line[i][1], true);
      }
    }
  }
  return bytes;
}

/** The types that occur in what `geometryBytes` gave. */
export function geometryTypesIn(bytes: Uint8Array): Geometry["type"][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const codes = new Set<number>();
  for (let at = 0; at < bytes.length; at += 4 + view.getUint32(at, true)) codes.add(bytes[at + 5]);
  return (Object.keys(WKB_TYPES) as Geometry["type"][]).filter((type) => codes.has(WKB_TYPES[type]));
}
