import geographiclib from "geographiclib-geodesic";

export const { WGS84 } = geographiclib.Geodesic;

/** `[lat, lon]` at every `step` degrees of bearing around a centre. Rising bearings turn right. */
export function circleOnEarth(lat, lon, radius, { from = 0, to = 360, step = 3 } = {}) {
  return Array.from({ length: Math.round((to - from) / step) + 1 }, (_, i) => {
    const { lat2, lon2 } = WGS84.Direct(lat, lon, from + i * step, radius);
    return [lat2, lon2];
  });
}

/** `[x, y]` about 2 m apart: 200 m east, a quarter circle of radius 40 m to the left, and 200 m north. */
export const LEFT_BEND = [
  ...Array.from({ length: 100 }, (_, i) => [2 * i - 200, 0]),
  ...Array.from({ length: 32 }, (_, i) => [40 * Math.sin((i * Math.PI) / 64), 40 - 40 * Math.cos((i * Math.PI) / 64)]),
  ...Array.from({ length: 101 }, (_, i) => [40, 40 + 2 * i]),
];

/** Metres east and north of a place, as `[lat, lon]`. */
export function onEarth(points, lat, lon) {
  return points.map(([x, y]) => {
    const { lat2, lon2 } = WGS84.Direct(lat, lon, (Math.atan2(x, y) * 180) / Math.PI, Math.hypot(x, y));
    return [lat2, lon2];
  });
}

export const csvOf = (header, rows) => `${[header, ...rows].join("\n")}\n`;

export const gpxPoints = (points, tag = "trkpt") =>
  points.map(([lat, lon, inner = ""]) => `<${tag} lat="${lat}" lon="${lon}">${inner}</${tag}>\n`).join("");

export const gpxTrack = (name, ...segments) =>
  `<trk><name>${name}</name>\n${segments.map((points) => `<trkseg>${gpxPoints(points)}</trkseg>`).join("")}</trk>\n`;

export const gpxOf = (...parts) => `<?xml version="1.0"?>\n<gpx version="1.1">\n${parts.join("")}</gpx>\n`;

export function lengthOf({ x, y }) {
  let length = 0;
  for (let i = 1; i < x.length; i++) length += Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]);
  return length;
}

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** A line's columns as plain lists. */
export function columnsOf(line, names = ["x", "y", "z", "time", "accuracy"]) {
  return Object.fromEntries(names.filter((name) => line[name]).map((name) => [name, [...line[name]]]));
}
