import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { Zip, ZipDeflate, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/synthetic.js";
import { gunzip, unzlib } from "../../src/formats/inflate.js";
import { readTracks } from "../../src/formats.js";
import { cornerfitError } from "../support/errors.js";

const random = seededRandom(1);
const places = Array.from({ length: 8000 }, (_, i) => `${9 + i / 1e4},${(46 + random.between(0, 1e-5)).toFixed(9)}`);
const KML = Buffer.from(`<kml><LineString><coordinates>${places.join(" ")}</coordinates></LineString></kml>`);

/** As a program writes it that does not know the sizes beforehand, with each after its entry. */
function streamedZip(files) {
  const pieces = [];
  const zip = new Zip((_, piece) => pieces.push(piece));
  for (const [name, content] of Object.entries(files)) {
    const entry = new ZipDeflate(name);
    zip.add(entry);
    entry.push(content, true);
  }
  zip.end();
  return Buffer.concat(pieces);
}

const PACKED = [
  ["gzip", gzipSync(KML)],
  ["stored gzip", gzipSync(KML, { level: 0 })],
  ["gzip of two members", Buffer.concat([gzipSync(KML.subarray(0, 70_000)), gzipSync(KML.subarray(70_000))])],
  ["KMZ", Buffer.from(zipSync({ "icon.png": KML.subarray(9), "doc.kml": KML }))],
  ["streamed KMZ", streamedZip({ "icon.png": KML.subarray(9), "doc.kml": KML, "last.png": KML.subarray(5) })],
];

describe.each(PACKED)("a %s", (_, packed) => {
  const [{ lat }] = readTracks(KML);
  const refused = cornerfitError("invalid-file", /./);
  const place = fc.integer({ min: 4, max: packed.length - 1 });

  it("gives its content's line", () => expect(readTracks(packed)[0].lat).toEqual(lat));

  it("is refused wherever it is cut off", () => {
    const lastBytes = Array.from({ length: 9 }, (_, i) => [packed.length - 1 - i]);
    const isRefused = (end) => void expect(() => readTracks(packed.subarray(0, end))).toThrow(refused);
    fc.assert(fc.property(place, isRefused), { seed: 1, numRuns: 40, examples: lastBytes });
  });

  it("never gives another line when a bit flips", () => {
    const isSafe = (at, bit) => {
      const damaged = Buffer.from(packed);
      damaged[at] ^= 1 << bit;
      try {
        return String(readTracks(damaged)[0].lat) === String(lat);
      } catch (error) {
        return error.code === "invalid-file";
      }
    };
    fc.assert(fc.property(place, fc.nat(7), isSafe), { seed: 1, numRuns: 40 });
  });
});

it("finds the border between gzip members wherever it lies in a step of reading", () => {
  for (let size = 16_340; size < 16_390; size++) {
    const packed = Buffer.concat([gzipSync(KML.subarray(0, size), { level: 0 }), gzipSync(KML.subarray(size, 20_000))]);
    expect(Buffer.compare(gunzip(packed), KML.subarray(0, 20_000))).toBe(0);
  }
});

it("checks the sum of zlib data, as in a PBF's blocks", () => {
  const packed = deflateSync(KML, { level: 0 });
  expect(Buffer.compare(unzlib(packed), KML)).toBe(0);
  packed[5000] ^= 1;
  expect(() => unzlib(packed)).toThrow(/checksum/);
});
