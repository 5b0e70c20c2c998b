// The same seeded stages as recce files and as long tables, for the batch benchmark and tests.
import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { duckdb } from "./duckdb.js";
import { seededRandom, syntheticRoad } from "./synthetic.js";

const STEP_METRES = 2;
const STEP_SECONDS = 0.125;

/** A stage with about ten corners a kilometre, as rally stages have. Its positions are a game's 32-bit floats. */
export function randomStage(seed, points) {
  const random = seededRandom(seed);
  const pieces = [];
  let slope = 0;
  for (let length = 0; length < points * STEP_METRES; ) {
    const straight = random.between(15, 85);
    const radius = Math.exp(random.between(Math.log(12), Math.log(120)));
    const degrees = random.between(25, 110) * Math.sign(random.between(-1, 1));
    slope = 0.8 * slope + random.between(-0.02, 0.02);
    pieces.push({ length: straight, slope }, { radius, degrees, slope });
    length += straight + (radius * Math.abs(degrees) * Math.PI) / 180;
  }
  const line = syntheticRoad(pieces, { spacing: STEP_METRES, noise: 0.01, seed });
  const [x, y, z] = [line.x, line.y, line.z].map((values) => values.slice(0, points).map(asTheGameWrites));
  return { x, y, z, time: x.map((_, i) => asTheGameWrites(500 + (i + random.between(0, 0.1)) * STEP_SECONDS)) };
}

function asTheGameWrites(value) {
  return Number(Math.fround(value).toPrecision(14));
}

/** JSON Lines with the fields of BeamNG's recce recordings. */
export function recceText({ x, y, z, time }) {
  const lines = x.map((_, i) => {
    const heading = Math.atan2(y[i] - y[i - 1] || 0, x[i] - x[i - 1] || 1);
    const [qx, qy, qz, qw] = [-0.03, 0.04, Math.sin(heading / 2), Math.cos(heading / 2)].map(asTheGameWrites);
    const [pos, quat] = [
      { y: y[i], x: x[i], z: z[i] },
      { y: qy, z: qz, x: qx, w: qw },
    ];
    return `${JSON.stringify({ steering: Number(heading.toFixed(5)), pos, ts: time[i], quat })}\n`;
  });
  return lines.join("");
}

/** A track in the Alps, as a logger writes it. */
function gpxText({ x, y, z, time }) {
  const points = x.map(
    (east, i) => `   <trkpt lat="${(45 + y[i] / 111_132).toFixed(7)}" lon="${(7 + east / 78_847).toFixed(7)}">
    <ele>${z[i].toFixed(2)}</ele>
    <time>${new Date(1.7e12 + 1000 * time[i]).toISOString()}</time>
   </trkpt>\n`,
  );
  const root = '<gpx version="1.1" creator="cornerfit" xmlns="http://www.topografix.com/GPX/1/1">';
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n <trk>\n  <trkseg>\n${points.join("")}  </trkseg>\n </trk>\n</gpx>\n`;
}

const FILE_TEXTS = { jsonl: recceText, gpx: gpxText };

/** `distinct` stages, each `copies` times over, as a folder of files or as a table that DuckDB writes. */
export class Stages {
  constructor(folder, { distinct, copies = 1, points }) {
    Object.assign(this, { folder, copies, tracks: distinct * copies, points: distinct * copies * points });
    this.lines = Array.from({ length: distinct }, (_, i) => randomStage(i + 1, points));
    mkdirSync(folder, { recursive: true });
  }

  nameOf = (index) => `stage-${String(index).padStart(6, "0")}`;

  files(ending = "jsonl") {
    const folder = join(this.folder, ending === "jsonl" ? "recce" : ending);
    const pathOf = (index) => join(folder, `${this.nameOf(index)}.${ending}`);
    mkdirSync(folder);
    for (let i = 0; i < this.tracks; i++) {
      if (i < this.lines.length) writeFileSync(pathOf(i), FILE_TEXTS[ending](this.lines[i]));
      else linkSync(pathOf(i % this.lines.length), pathOf(i));
    }
    return folder;
  }

  async table(name, options = "") {
    const [source, path] = [join(this.folder, "points.tmp"), join(this.folder, name)];
    const rows = this.lines.flatMap(({ x, y, z, time }, s) => x.map((_, i) => [s, x[i], y[i], z[i], time[i]].join()));
    writeFileSync(source, rows.join("\n"));
    const columns = "{s: 'INT', x: 'DOUBLE', y: 'DOUBLE', z: 'DOUBLE', time: 'DOUBLE'}";
    await duckdb(`COPY (
      SELECT printf('stage-%06d', copy * ${this.lines.length} + s) AS track_id, x, y, z, time
      FROM read_csv('${source}', header = false, columns = ${columns}), range(${this.copies}) copies(copy)
      ORDER BY copy, s, time
    ) TO '${path}' ${options && `(${options})`}`);
    return path;
  }
}
