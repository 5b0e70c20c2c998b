import { gzipSync } from "node:zlib";
import { readTracks } from "cornerfit/formats";
import { race, rounded } from "../timing.js";

const POINTS = 100_000;

const points = Array.from({ length: POINTS }, (_, i) => {
  const [x, y, z] = [1.7 * i, 300 * Math.sin(i / 200), 900 + 50 * Math.sin(i / 900)];
  const [lat, lon] = [46.5 + y / 111_000, 10.4 + x / 76_000].map((degrees) => degrees.toFixed(7));
  return { x, y, z, lat, lon, ele: z.toFixed(1), ts: i / 10, iso: new Date(1.7e12 + 1000 * i).toISOString() };
});
const each = (line) => `${points.map(line).join("\n")}\n`;

function files() {
  const gpx = `<gpx><trk><trkseg>${each(
    ({ lat, lon, ele, iso }) => `<trkpt lat="${lat}" lon="${lon}"><ele>${ele}</ele><time>${iso}</time></trkpt>`,
  )}</trkseg></trk></gpx>`;
  const kml = `<kml><Placemark><LineString><coordinates>${each(({ lon, lat, ele }) => [lon, lat, ele])}</coordinates></LineString></Placemark></kml>`;
  return {
    "recce JSON Lines": each(({ x, y, z, ts }) =>
      JSON.stringify({ ts, pos: { x, y, z }, quat: { x: y / 1e3, y: z / 1e4, z: 0.1, w: 0.9 }, steering: y / 7 }),
    ),
    "CSV in metres": `x,y,z,time\n${each(({ x, y, z, ts }) => [x, y, z, ts].map((value) => value.toFixed(3)))}`,
    "CSV in degrees": `time,lat,lon,ele\n${each(({ iso, lat, lon, ele }) => [iso, lat, lon, ele])}`,
    GeoJSON: JSON.stringify({ type: "LineString", coordinates: points.map(({ lon, lat, ele }) => [+lon, +lat, +ele]) }),
    KML: kml,
    GPX: gpx,
    "GPX, gzipped": gzipSync(gpx),
  };
}

/** Rows of 50 ways that meet end to end, as GeoJSON. */
function network(count) {
  const features = Array.from({ length: count }, (_, id) => {
    const [row, first] = [Math.floor(id / 50), 4 * (id % 50)];
    const coordinates = [0, 1, 2, 3, 4].map((i) => [
      10 + (first + i) / 4096,
      46 + row / 1024 + ((first + i) % 3) / 65536,
    ]);
    return { type: "Feature", id, properties: { ref: `N${row}` }, geometry: { type: "LineString", coordinates } };
  });
  return JSON.stringify({ type: "FeatureCollection", features });
}

function joining() {
  const [few, many] = [3000, 30_000].map(network);
  const times = race({ few: () => readTracks(few, { join: true }), many: () => readTracks(many, { join: true }) });
  const row = {
    "3,000 ways, ms": rounded(times.few / 1e6),
    "30,000 ways, ms": rounded(times.many / 1e6),
    ratio: rounded(times.many / times.few),
    under: 12,
  };
  return { title: "Reading and joining a network", rows: [row] };
}

export default function read() {
  const inputs = Object.entries(files()).map(([format, content]) => [format, Buffer.from(content)]);
  const [[, recce]] = inputs;
  const times = race({
    ...Object.fromEntries(inputs.map(([format, bytes]) => [format, () => readTracks(bytes)])),
    "JSON.parse alone": () => {
      for (const line of new TextDecoder().decode(recce).split("\n")) if (line) JSON.parse(line);
    },
  });
  const rows = [...inputs, ["JSON.parse alone", recce]].map(([format, bytes]) => ({
    format,
    MB: rounded(bytes.length / 1e6),
    ms: rounded(times[format] / 1e6),
    "ns a point": rounded(times[format] / POINTS),
    "against JSON.parse": rounded(times[format] / times["JSON.parse alone"]),
  }));
  return [{ title: "readTracks on 100,000 points, from bytes to metres", rows }, joining()];
}
