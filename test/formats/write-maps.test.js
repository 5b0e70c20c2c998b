import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { readTracks, writeGpx, writeKml } from "../../src/formats.js";
import { analyzeDriveline, createNotes, setNote, toTrack } from "../../src/index.js";
import { describeWithProgram } from "../support/browser.js";
import { runCommand, scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { gpxOf, gpxTrack, LEFT_BEND, onEarth, WGS84 } from "../support/tracks.js";

const GPX = gpxOf(
  gpxTrack(
    "Col &amp; &lt;côte&gt;",
    onEarth(LEFT_BEND, 46.5, 10.4).map((place, i) => [...place, `<ele>${900 + i / 10}</ele>`]),
  ),
);
const [LINE] = readTracks(GPX);
const NOTES = setNote(createNotes(LINE), 1, { after: 'wall <b>"&amp;" ]]>' });
const TRACK = toTrack(NOTES);
const WRITERS = Object.entries({ gpx: writeGpx, kml: writeKml });
const textsOf = (line) => analyzeDriveline(line).pacenotes.map(({ text }) => text);

describe.each(WRITERS)("notes as %s", (format, write) => {
  it("are read back as the same road, and not as its waypoints' words", async () => {
    const output = `${scratchFile("in.gpx", GPX)}.${format}`;
    expect((await runCommand(["analyze", output.slice(0, -4), "-o", output])).status).toBe(0);
    expect((await runCommand(["analyze", output])).stdout).toMatch(/^Col & <côte>: 0.46 km, 1 note\n/);
    expect(textsOf(readTracks(write([TRACK], [LINE]))[0])).toEqual(textsOf(LINE));
  });

  it("need degrees", () => {
    expect(() => write([analyzeDriveline(LEFT_BEND)], [LEFT_BEND])).toThrow(
      cornerfitError("invalid-option", /in metres/),
    );
  });
});

const hasGpsbabel = spawnSync("gpsbabel", ["-V"]).status === 0;

describeWithProgram(hasGpsbabel, "gpsbabel is not installed", "notes as GPSBabel reads them", () => {
  it.each(WRITERS)("have the line and a named waypoint where each starts (%s)", (format, write) => {
    const path = scratchFile(`notes.${format}`, write([TRACK], [NOTES.road]));
    const json = execFileSync("gpsbabel", ["-w", "-t", "-i", format, "-f", path, "-o", "geojson", "-F", "-"]);
    const [point, line, ...others] = JSON.parse(json).features;
    const apart = ([lon, lat], other) => WGS84.Inverse(lat, lon, other.lat, other.lon).s12;
    expect([point.properties.name, line.properties.name, others]).toEqual([
      TRACK.pacenotes[0].text,
      "Col & <côte>",
      [],
    ]);
    expect(apart(point.geometry.coordinates, { lat: 46.5, lon: 10.4 })).toBeLessThan(5);
    expect(apart(line.geometry.coordinates.at(-1), { lat: LINE.lat.at(-1), lon: LINE.lon.at(-1) })).toBeLessThan(0.01);
    expect(line.geometry.coordinates[0][2]).toBeCloseTo(900, 0);
  });
});
