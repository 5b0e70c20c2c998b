// The CAD formats as other people's programs read them. Places are `[x, y]`.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWithProgram } from "./browser.js";
import { scratchFile, scratchFolder } from "./command.js";
import { readSvg as readXml } from "./svg.js";

const PYTHON = "/usr/bin/python3";
const SUMO_HOME = process.env.SUMO_HOME ?? "/usr/share/sumo";
const runs = (program, ...args) => spawnSync(program, args).status === 0;
const run = (program, args, input) =>
  execFileSync(program, args, {
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
    env: { ...process.env, SUMO_HOME },
  });

export function describeWithCadReaders(name, body) {
  const hasSumo = runs("netconvert", "--version") && existsSync(join(SUMO_HOME, "data/typemap"));
  const hasAll = hasSumo && runs(PYTHON, "-c", "import ezdxf") && runs("ogr2ogr", "--version");
  return describeWithProgram(hasAll, "ezdxf, GDAL or SUMO is not installed", name, body);
}

const EZDXF = `
import ezdxf, json, math, sys
from ezdxf.lldxf.encoding import decode_dxf_unicode
doc = ezdxf.readfile(sys.argv[1])
def places(e):
    if e.dxftype() == "LINE": return [list(e.dxf.start.vec2), list(e.dxf.end.vec2)]
    sweep = (e.dxf.end_angle - e.dxf.start_angle) % 360
    return [list(v.vec2) for v in e.vertices([e.dxf.start_angle + sweep * i / 200 for i in range(201)])]
def part(e): return {"radius": e.dxf.radius if e.dxftype() == "ARC" else None, "places": places(e)}
lines = [{"layer": p.dxf.layer, "isClosed": p.is_closed, "about": [decode_dxf_unicode(t.value) for t in p.get_xdata("CORNERFIT")],
          "parts": [part(e) for e in p.virtual_entities()]} for p in doc.modelspace()]
audit = doc.audit()
print(json.dumps({"units": doc.header["$INSUNITS"], "faults": [e.message for e in audit.errors + audit.fixes], "lines": lines}))
`;

export const readWithEzdxf = (dxf) => JSON.parse(run(PYTHON, ["-c", EZDXF, scratchFile("a.dxf", dxf)]));

/** The vertices of each line. */
export function readWithGdal(dxf) {
  const flags = ["--config", "OGR_ARC_STEPSIZE", "0.5", "-f", "GeoJSON", "/vsistdout/"];
  const { features } = JSON.parse(run("ogr2ogr", [...flags, scratchFile("a.dxf", dxf)]));
  return features.map(({ geometry }) => geometry.coordinates.map(([x, y]) => [x, y]));
}

/** `[lat, lon]` pairs on a grid, by PROJ. */
export function projectedBy(system, degrees) {
  const input = degrees.map(([lat, lon]) => `${lon} ${lat}\n`).join("");
  const output = run("gdaltransform", ["-s_srs", "+proj=longlat +datum=WGS84", "-t_srs", system, "-output_xy"], input);
  return output
    .trim()
    .split("\n")
    .map((row) => row.split(" ").map(Number));
}

/** SUMO's network: an edge for each side of a road, by its id, and the pairs of edges that a car can drive between. */
export function readWithNetconvert(xodr) {
  const output = join(scratchFolder(), "a.net.xml");
  const flags =
    "--xml-validation never --offset.disable-normalization --no-turnarounds --no-internal-links --precision 4";
  run("netconvert", ["--opendrive", scratchFile("a.xodr", xodr), "-o", output, ...flags.split(" ")]);
  const { tags } = readXml(readFileSync(output, "utf8"));
  const all = (kind) => tags.filter(({ name }) => name === kind).map(({ attributes }) => attributes);
  // SUMO cuts the roads of a ring in two, and numbers their parts after a #.
  const edgeOf = (id) => id.replace(/[#_].*/, "");
  const lanes = all("lane").map(({ id, width, shape }) => ({
    edge: edgeOf(id),
    width: Number(width),
    places: shape.split(" ").map((place) => place.split(",").map(Number)),
  }));
  const links = all("connection").map(({ from, to }) => [from, to].map(edgeOf));
  return { lanes, links: [...new Set(links.filter(([from, to]) => from !== to).map((link) => link.join(" ")))] };
}

/** The `geometry` of each road of an OpenDRIVE file, as elements. */
export function openDriveRoads(xodr) {
  const roads = [];
  for (const { name, attributes } of readXml(xodr).tags) {
    const { x, y, hdg, length, curvature = 0, curvStart = curvature, curvEnd = curvature } = attributes;
    if (name === "road") roads.push([]);
    else if (name === "geometry")
      roads.at(-1).push({ start: { x: Number(x), y: Number(y) }, heading: Number(hdg), length: Number(length) });
    else if (/^(?:line|arc|spiral)$/.test(name))
      Object.assign(roads.at(-1).at(-1), { startCurvature: Number(curvStart), endCurvature: Number(curvEnd) });
  }
  return roads;
}

/** Each alignment of a LandXML file as elements, whose headings come from their End, Center or PI. */
export function landXmlAlignments(xml) {
  return xml
    .split("<Alignment ")
    .slice(1)
    .map((text) =>
      [...text.matchAll(/<(Line|Curve|Spiral) (.*?)<\/\1>/gs)].map(([, kind, body]) => {
        const value = (name) => new RegExp(`\\b${name}="([^"]*)"`).exec(body)?.[1];
        const point = (name) => {
          const [y, x] = new RegExp(`<${name}>(.*?)<`).exec(body)[1].split(" ").map(Number);
          return { x, y };
        };
        const [start, side] = [point("Start"), value("rot") === "ccw" ? 1 : -1];
        const towards = point({ Line: "End", Curve: "Center", Spiral: "PI" }[kind]);
        const heading =
          Math.atan2(towards.y - start.y, towards.x - start.x) - (kind === "Curve" ? (side * Math.PI) / 2 : 0);
        const [startCurvature, endCurvature] = ["radiusStart", "radiusEnd"].map(
          (name) => side / Number(value(name) ?? value("radius")) || 0,
        );
        return {
          kind,
          start,
          end: point("End"),
          heading,
          length: Number(value("length")),
          startCurvature,
          endCurvature,
        };
      }),
    );
}
