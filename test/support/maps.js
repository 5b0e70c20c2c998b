import { recorded } from "../../bench/designs.js";

/** Metres in a degree of longitude and of latitude, at the equator. */
const [EAST, NORTH] = [111_319.49, 110_574.28];

/** A feature through points, which may be written as "0,0 10,0". */
export const way = (id, points, properties = {}) => ({
  type: "Feature",
  id,
  properties,
  geometry: {
    type: "LineString",
    coordinates: Array.isArray(points) ? points : points.split(" ").map((point) => point.split(",").map(Number)),
  },
});

export const collection = (features, crs) =>
  JSON.stringify({ type: "FeatureCollection", crs: crs && { type: "name", properties: { name: crs } }, features });

/** The nodes of a road of lengths and curvatures, 10 m apart, in degrees. It starts at 10° east, or so many metres north of that. */
export function nodesOf(elements, north = 0) {
  const { x, y } = recorded(elements, { spacing: 10 });
  return x.map((_, i) => [10 + x[i] / EAST, (north + y[i]) / NORTH].map((degrees) => Number(degrees.toFixed(7))));
}

/** Features as OpenStreetMap XML. */
export function osmOf(features) {
  const nodes = [...new Set(features.flatMap(({ geometry }) => geometry.coordinates.map(String)))];
  const placed = nodes.map((node, i) => `<node id="${i + 1}" lon="${node.replace(",", '" lat="')}"/>`);
  const ways = features.map(({ id, geometry, properties }) => {
    const refs = geometry.coordinates.map((point) => `<nd ref="${nodes.indexOf(String(point)) + 1}"/>`);
    const tags = Object.entries(properties).map(([key, value]) => `<tag k="${key}" v="${value}"/>`);
    return `<way id="${id}">${refs.join("")}${tags.join("")}</way>`;
  });
  return `<osm version="0.6">\n${[...placed, ...ways].join("\n")}\n</osm>\n`;
}
