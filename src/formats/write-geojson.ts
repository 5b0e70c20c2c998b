import type { Pacenote, Track } from "../analysis/track.js";
import type { RoadOptions } from "../driveline/driveline.js";
import { wrapLongitude } from "../driveline/projection.js";
import type { Line } from "../road/create.js";
import { type Road, sampleAt, samplesOf } from "../road/road.js";
import { noteRows } from "./note-rows.js";
import { roadsOnEarth } from "./on-earth.js";
import { plainJson } from "./plain-text.js";

export type Position = [lon: number, lat: number];

/** Seven decimals are a centimetre. */
export const rounded = (degrees: number): number => Math.round(degrees * 1e7) / 1e7;

/** A line that crosses the date line is cut there, or a map would draw it round the world. */
export function lineGeometry(positions: readonly Position[]): object {
  const parts: Position[][] = [[positions[0]]];
  for (let i = 1; i < positions.length; i++) {
    if (Math.abs(positions[i][0] - positions[i - 1][0]) > 180) {
      const [[fromLon, fromLat], [lon, lat]] = [positions[i - 1], positions[i]];
      const edge = Math.sign(fromLon) * 180;
      const crossing = rounded(fromLat + (lat - fromLat) * ((edge - fromLon) / wrapLongitude(lon - fromLon) || 0));
      parts[parts.length - 1].push([edge, crossing]);
      parts.push([[-edge, crossing]]);
    }
    parts[parts.length - 1].push(positions[i]);
  }
  if (parts.length > 1) return { type: "MultiLineString", coordinates: parts };
  return { type: "LineString", coordinates: positions.length > 1 ? positions : [positions[0], positions[0]] };
}

function stretchOf({ start, end }: Pacenote, road: Road): Position[] {
  const { lat = [], lon = [] } = samplesOf(road);
  const first = sampleAt(road, start.distance);
  return Array.from({ length: sampleAt(road, end.distance) - first + 1 }, (_, i) => [
    rounded(wrapLongitude(lon[first + i])),
    rounded(lat[first + i]),
  ]);
}

/** A feature for each note, drawn along its stretch of road. `lines[i]` is the GPS line or road that gave `tracks[i]`. */
export function writeGeoJson(tracks: readonly Track[], lines: readonly Line[], options: RoadOptions = {}): string {
  const features = roadsOnEarth("GeoJSON", tracks, lines, options).flatMap((road, t) => {
    const track = tracks[t];
    return noteRows(track).map((row, n) => {
      const properties = { ...row, properties: track.pacenotes[n].properties ?? track.properties ?? null };
      const geometry = lineGeometry(stretchOf(track.pacenotes[n], road));
      return plainJson({ type: "Feature", properties, geometry });
    });
  });
  const summary = plainJson(tracks.map(({ pacenotes, ...track }) => track));
  return `{"type":"FeatureCollection","schemaVersion":1,"tracks":${summary},"features":[\n${features.join(",\n")}\n]}\n`;
}
