// GPX and KML for receivers and maps: each track's line, and a named waypoint where each note starts.

import type { Pacenote, Track } from "../../analysis/track.js";
import type { RoadOptions } from "../../driveline/driveline.js";
import { range } from "../../driveline/line.js";
import type { Line } from "../../road/create.js";
import type { Station } from "../../road/model.js";
import { distanceOf, type Road, samplesOf, stationAt } from "../../road/road.js";
import { touching } from "../../road/stretch.js";
import { roadsOnEarth } from "../on-earth.js";
import { xmlEscaped } from "../plain-text.js";
import { OWN_SOURCE } from "./gpx-pins.js";

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

const element = (name: string, text: string): string => `<${name}>${xmlEscaped(text)}</${name}>`;

/** Eight decimals are a millimetre, so that the line gives the same corners when it is read again. */
const degrees = (value = 0): string => value.toFixed(8);

/** The road's samples, without those in a gap of the recording, where the road is unknown. */
function stationsOf(road: Road): Station[] {
  const isKnown = (at: number): boolean =>
    touching(road.gaps, { start: at, end: at }).every(({ start, end }) => at <= start || at >= end);
  const distances = range(0, samplesOf(road).count - 1).map((i) => distanceOf(road, i));
  return distances.filter(isKnown).map((distance) => stationAt(road, distance));
}

/** A note that says nothing has no waypoint, and keeps its number. */
const waypointsOf = ({ pacenotes }: Track) =>
  pacenotes.flatMap(({ text, start }: Pacenote, i) =>
    text ? { text, start, about: `Note ${i + 1}, at ${start.distance.toFixed(0)} m` } : [],
  );

/** GPX 1.1. `lines[i]` is the GPS line or road that gave `tracks[i]`. */
export function writeGpx(tracks: readonly Track[], lines: readonly Line[], options: RoadOptions = {}): string {
  const roads = roadsOnEarth("GPX", tracks, lines, options);
  const point = (name: string, road: Road, { lat, lon = 0, z }: Station, content = ""): string => {
    const height = samplesOf(road).z ? element("ele", z.toFixed(2)) : "";
    // The format's longitudes stop short of 180.
    return `<${name} lat="${degrees(lat)}" lon="${degrees(lon).replace(/^180/, "-180")}">${height}${content}</${name}>`;
  };
  const waypoints = tracks.flatMap((track, t) =>
    waypointsOf(track).map(({ text, start, about }) =>
      point("wpt", roads[t], start, element("name", text) + element("desc", about) + element("src", OWN_SOURCE)),
    ),
  );
  const paths = roads.flatMap((road, t) => [
    `<trk>${element("name", tracks[t].name)}<trkseg>`,
    stationsOf(road)
      .map((station) => point("trkpt", road, station))
      .join("\n"),
    "</trkseg></trk>",
  ]);
  const root = '<gpx version="1.1" creator="cornerfit" xmlns="http://www.topografix.com/GPX/1/1">';
  return [DECLARATION, root, ...waypoints, ...paths, "</gpx>\n"].join("\n");
}

/** KML 2.2, with a folder for each track. It lies on the ground, as a receiver's heights may be under it. */
export function writeKml(tracks: readonly Track[], lines: readonly Line[], options: RoadOptions = {}): string {
  const folders = roadsOnEarth("KML", tracks, lines, options).flatMap((road, t) => {
    const tuple = ({ lat, lon, z }: Station): string =>
      `${degrees(lon)},${degrees(lat)}${samplesOf(road).z ? `,${z.toFixed(2)}` : ""}`;
    const name = element("name", tracks[t].name);
    return [
      `<Folder>${name}`,
      `<Placemark>${name}<Style><LineStyle><color>ff2030e0</color><width>4</width></LineStyle></Style>`,
      `<LineString><tessellate>1</tessellate><coordinates>`,
      stationsOf(road).map(tuple).join("\n"),
      "</coordinates></LineString></Placemark>",
      ...waypointsOf(tracks[t]).map(
        ({ text, start, about }) =>
          `<Placemark>${element("name", text)}${element("description", about)}<Point>${element("coordinates", tuple(start))}</Point></Placemark>`,
      ),
      "</Folder>",
    ];
  });
  return [
    DECLARATION,
    '<kml xmlns="http://www.opengis.net/kml/2.2"><Document>',
    ...folders,
    "</Document></kml>\n",
  ].join("\n");
}
