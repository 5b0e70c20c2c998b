import { deflateSync, gzipSync } from "node:zlib";
import { readTracks } from "cornerfit/formats";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { cornerfitError } from "../support/errors.js";

const bytes = (text) => Buffer.from(text, "latin1");
const zipOf = (name) => zipSync({ [name]: bytes("-") });

it.each([
  [/Shapefile.*ogr2ogr/, Buffer.from("0000270a00000000", "hex")],
  [/Shapefile's table/, Buffer.from("037e0c1f0100000041005100000000000000", "hex")],
  [/Shapefile.*vsizip/, zipOf("roads.shp")],
  [/GeoPackage.*ogr2ogr/, bytes(`${"SQLite format 3".padEnd(68, "\0")}GPKG`)],
  [/DXF/, "  0\r\nSECTION\r\n  2\r\nHEADER\r\n"],
  [/MoTeC.*CSV/, Buffer.from("4000000000000000", "hex")],
  [/iRacing/, Buffer.from(Int32Array.of(2, 1, 60, 0).buffer)],
  [/AiM/, deflateSync("<hCNF")],
  [/RaceChrono/, zipOf("session.json")],
  [/picture/, "BM6\x10\0\0\0\0\0\x006\0\0\0"],
  [/IGC.*gpsbabel/, "AXCT1234\r\nHFDTE010625\r\nB1101355206343N00006198WA0058700558\r\n"],
  [/xlsx.*save the sheet as CSV/, zipOf("xl/workbook.xml")],
  [/zip archive.*unpack it/, zipOf("stage.gpx")],
  [/tar archive/, gzipSync(bytes(`${"stage.gpx".padEnd(257, "\0")}ustar\0`))],
  [/PDF/, "%PDF-1.7\n1 0 obj\n"],
  [/picture/, bytes("\x89PNG\r\n\x1a\n")],
  [/picture/, bytes("\xff\xd8\xff\xe1..Exif")],
  [/picture/, bytes("\0\0\0\x18ftypheic")],
  [/video/, bytes("\0\0\0\x18ftypmp41")],
  [/web page/, "<!DOCTYPE html>\n<html lang=en><title>Sign in</title>"],
  [/rich text/, "{\\rtf1\\ansi x,y\\par}"],
  [/Git LFS/, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 12\n"],
])("names a format that it does not read: %s", (message, content) => {
  expect(() => readTracks(content)).toThrow(cornerfitError("invalid-file", message));
});

it("never quotes the bytes of an unknown binary file", () => {
  const isRefused = (content) => {
    const file = Buffer.concat([bytes("LOG"), content]);
    expect(() => readTracks(file)).toThrow(cornerfitError("invalid-file", /^line 1: this is binary[^"]*$/));
  };
  fc.assert(fc.property(fc.noBias(fc.uint8Array({ minLength: 600, maxLength: 2000 })), isRefused), { seed: 1 });
});

it("takes no table for one of them", () => {
  expect(readTracks("Area,x,y\nHOME,0,0\nHOME,9,1\nHOME,20,5\n")[0].x).toHaveLength(3);
});
