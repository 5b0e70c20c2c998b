import { unzipSync } from "fflate";
import { Inflate } from "pako";
import { CornerfitError } from "../errors.js";
import { checkUnpackedSize } from "./limits.js";

/** What is held before the whole size is known. A larger file is measured first and then unpacked again. */
const HELD_BYTES = 1 << 25;

/** Hands over each piece with its offset, and returns the whole size. Unlike fflate, pako verifies checksums. */
function inflate(bytes: Uint8Array, take: (piece: Uint8Array, offset: number) => void): number {
  const stream = new Inflate();
  let size = 0;
  stream.onData = (piece) => {
    checkUnpackedSize(size + piece.length);
    take(piece, size);
    size += piece.length;
  };
  if (!stream.push(bytes, true)) throw new Error(stream.msg);
  return size;
}

function gunzip(bytes: Uint8Array): Uint8Array {
  const held: [Uint8Array, number][] = [];
  const whole = new Uint8Array(inflate(bytes, (piece, offset) => offset <= HELD_BYTES && held.push([piece, offset])));
  if (whole.length > HELD_BYTES) inflate(bytes, (piece, offset) => whole.set(piece, offset));
  else for (const [piece, offset] of held) whole.set(piece, offset);
  return whole;
}

/** A KMZ is a zip archive whose first KML file is the document. */
function unzipKml(bytes: Uint8Array): Uint8Array {
  let found = false;
  const [document] = Object.values(
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (found || !/\.kml$/i.test(name)) return false;
        checkUnpackedSize(originalSize);
        found = true;
        return true;
      },
    }),
  );
  if (document) return document;
  throw new CornerfitError("invalid-file", "This is a zip archive or a workbook; unpack it, or save the sheet as CSV.");
}

/** The content of a gzip or KMZ file. */
export function unpack(bytes: Uint8Array): Uint8Array {
  try {
    return bytes[0] === 0x1f ? gunzip(bytes) : unzipKml(bytes);
  } catch (cause) {
    if (cause instanceof CornerfitError) throw cause;
    const message = `The compressed file is cut off or damaged (${(cause as Error).message}).`;
    throw new CornerfitError("invalid-file", message, { cause });
  }
}
