import { truncateSync } from "node:fs";
import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it, vi } from "vitest";
import { readTracks } from "../../src/formats.js";
import { loadTracks } from "../../src/node.js";
import { scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";

// Ten million points take too long to make, and every guard reads this one number.
vi.mock("../../src/driveline/driveline.js", async (original) => ({ ...(await original()), MOST_POINTS: 200_000 }));

const exceeded = (message) => cornerfitError("limit-exceeded", message);
const TABLE = "x,y\n0,0\n10,0\n20,5\n";

describe("limits", () => {
  it("refuses a large file by its size", async () => {
    const path = scratchFile("huge.csv", TABLE);
    truncateSync(path, 500_000_001);
    await expect(loadTracks(path)).rejects.toThrow(exceeded(/huge\.csv: A file may hold 500 MB/));
  });

  it("refuses a gzip file that unpacks to too much", { timeout: 60_000 }, () => {
    const bytes = Buffer.concat(Array(501).fill(gzipSync(Buffer.alloc(1e6))));
    expect(() => readTracks(bytes)).toThrow(exceeded(/unpack to 500 MB/));
  });

  it("reads a large gzip file of many members", { timeout: 60_000 }, () => {
    const comments = Array(34).fill(gzipSync(`# ${"-".repeat(997)}\n`.repeat(1000)));
    const [{ y }] = readTracks(Buffer.concat([gzipSync(TABLE), ...comments, gzipSync("30,9\n")]));
    expect([...y]).toEqual([0, 0, 5, 9]);
  });

  it("refuses a KMZ that unpacks to too much, whatever size it states", () => {
    const megabyte = deflateRawSync(Buffer.alloc(1e6), { finishFlush: constants.Z_FULL_FLUSH });
    const bytes = Buffer.from(zipSync({ "doc.kml": Buffer.concat(Array(520).fill(megabyte)) }, { level: 0 }));
    // What was stored becomes deflated data.
    for (const method of [8, bytes.lastIndexOf("PK\x01\x02") + 10]) bytes.writeUInt16LE(8, method);
    expect(() => readTracks(bytes)).toThrow(exceeded(/unpack to 500 MB/));
  });

  // Each first point is unreadable, so a reader that parsed before it counted would give another error.
  it.each([
    ["a table", `x,y\n1,?\n${"1,1\n".repeat(200_001)}`],
    ["JSON Lines", `[1]\n${"[1,1]\n".repeat(200_001)}`],
    ["GPX", `<gpx><trk>${"<trkpt/>".repeat(200_001)}</trk></gpx>`],
    ["KML", `<kml><LineString><coordinates>?,? ${"5,5 ".repeat(200_001)}</coordinates></LineString></kml>`],
  ])("counts the points of %s before it parses them", (_, text) => {
    expect(() => readTracks(text)).toThrow(exceeded(/200,000 points/));
  });

  it.each([
    ["a long JSON list", () => `[\n${"?,".repeat(10_000_001)}`, /line 2: .* 10,000,000 points/],
    ["deep JSON", () => "[".repeat(100_000), /line 1: .* nested 256 levels/],
    ["deep JSON Lines", () => `[1,1]\n[2,2]\n${'{"a":'.repeat(300)}`, /line 3: .* nested 256 levels/],
    ["deep XML", () => `<gpx>\n${"<a>".repeat(100_000)}`, /line 2: .* nested 256 levels/],
    ["a long row", () => `${TABLE}${"1,".repeat(600_000)}\n`, /line 5: .* 1 million characters/],
    ["too many segments", () => `<gpx><trk>${"<trkseg/>".repeat(100_001)}</trk></gpx>`, /100,000 tracks or segments/],
    ["a spline 1e12 m long", () => '{"nodes": [[0, 0, 0], [1e12, 0, 0]]}', /km long at most/],
  ])("refuses %s", (_, text, message) => expect(() => readTracks(text())).toThrow(exceeded(message)));

  it("does not count brackets in names as nesting", () => {
    const geometry = { type: "LineString", coordinates: [1, 2, 3].map((i) => [10, 46 + i / 1000]) };
    const name = `\\"${"[".repeat(1000)}`;
    expect(readTracks(JSON.stringify({ type: "Feature", properties: { name }, geometry }))[0].name).toBe(name);
  });
});
