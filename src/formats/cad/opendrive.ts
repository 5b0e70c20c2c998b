// OpenDRIVE 1.4, which every simulator reads: a road with a driving lane each way along each alignment.

import { invalidOption } from "../../errors.js";
import { checkOptionNames } from "../../options.js";
import { type Chain, type Drawable, type Drawing, type DrawingOptions, drawingOf, projectionOf } from "./drawing.js";
import { HEIGHT_OPTIONS, type HeightOptions, type Level, levelFinder } from "./heights.js";
import { cornerBetween, inParts, lengthOf, type Piece } from "./pieces.js";
import { fitRemark, lengthWriter, tag, xmlFile } from "./text.js";

export interface OpenDriveOptions extends DrawingOptions, HeightOptions {
  /** Of each of the two lanes, in metres. Default 3.5. */
  laneWidth?: number;
}

type Figure = (length: number) => string;
/** The ids of the roads that a road follows and leads to. */
type Links = { predecessor?: number; successor?: number };

/** A road may have no kink, so a corner begins a new one. Many readers drop a road that leads into itself. */
function roadsOf({ pieces, isClosed }: Chain): Piece[][] {
  const roads: Piece[][] = [];
  for (const [i, piece] of pieces.entries()) {
    if (i === 0 || cornerBetween(pieces[i - 1], piece) !== 0) roads.push([]);
    roads[roads.length - 1].push(piece);
  }
  if (!isClosed || roads.length > 1) return roads;
  const all = pieces.length > 1 ? pieces : inParts(pieces[0], 2);
  return [all.slice(0, all.length >> 1), all.slice(all.length >> 1)];
}

function shapeTag({ type, startCurvature, endCurvature }: Piece): string {
  if (type === "line") return tag("line", {});
  if (type === "arc") return tag("arc", { curvature: startCurvature });
  return tag("spiral", { curvStart: startCurvature, curvEnd: endCurvature });
}

function planTag(pieces: readonly Piece[], figure: Figure): string {
  let s = 0;
  const geometries = pieces.map((piece) => {
    const { start, heading: hdg, length } = piece;
    const attributes = { s: figure(s), x: figure(start.x), y: figure(start.y), hdg, length: figure(length) };
    s += length;
    return tag("geometry", attributes, shapeTag(piece));
  });
  return tag("planView", {}, geometries);
}

/** Cubics through the levels, whose slopes agree where they meet. */
function elevationTag(levels: readonly Level[], figure: Figure): string {
  const slopeAt = (i: number): number => {
    const [before, after] = [levels[i - 1] ?? levels[i], levels[i + 1] ?? levels[i]];
    return (after.z - before.z) / (after.along - before.along);
  };
  const cubics = levels.slice(0, -1).map(({ along, z }, i) => {
    const run = levels[i + 1].along - along;
    const [mean, leaving, arriving] = [(levels[i + 1].z - z) / run, slopeAt(i), slopeAt(i + 1)];
    const terms = [leaving, (3 * mean - 2 * leaving - arriving) / run, (leaving + arriving - 2 * mean) / run ** 2];
    const [b, c, d] = terms.map((term) => Number(term.toPrecision(9)));
    return tag("elevation", { s: figure(along), a: figure(z), b, c, d });
  });
  return tag("elevationProfile", {}, cubics.length > 0 ? cubics : [tag("elevation", { s: 0, a: 0, b: 0, c: 0, d: 0 })]);
}

const linkTag = (
  links: Links,
  attributesOf: (id: number, isNext: boolean) => Record<string, string | number>,
): string =>
  tag(
    "link",
    {},
    Object.entries(links).flatMap(([name, id]) => (id ? tag(name, attributesOf(id, name === "successor")) : [])),
  );

function lanesTag(links: Links, width: number): string {
  const mark = (type: string): string =>
    tag("roadMark", { sOffset: 0, type, weight: "standard", color: "standard", width: 0.12 });
  const lane = (id: number): string =>
    tag("lane", { id, type: "driving", level: "false" }, [
      linkTag(links, () => ({ id })),
      tag("width", { sOffset: 0, a: width, b: 0, c: 0, d: 0 }),
      mark("solid"),
    ]);
  const centre = tag("lane", { id: 0, type: "none", level: "false" }, [mark("broken")]);
  const sides = [tag("left", {}, [lane(1)]), tag("center", {}, [centre]), tag("right", {}, [lane(-1)])];
  return tag("lanes", {}, [tag("laneSection", { s: 0 }, sides)]);
}

/** PROJ's words for the grid. The lengths are metres, whatever the grid's own unit. */
function geoReferenceOf({ proj, grid }: Drawing): string | undefined {
  return proj ?? (Number.isInteger(grid?.epsg) ? `+init=epsg:${grid?.epsg} +units=m` : undefined);
}

/** Each track as a two-lane road, in metres. The roads of a network are not joined at its junctions. */
export function writeOpenDrive(tracks: readonly Drawable[], options: OpenDriveOptions = {}): string {
  checkOptionNames(options, { projection: true, laneWidth: true, ...HEIGHT_OPTIONS });
  const { laneWidth = 3.5 } = options;
  if (!(Number.isFinite(laneWidth) && laneWidth > 0)) throw invalidOption("laneWidth", "above 0 metres", laneWidth);
  const drawing = drawingOf(tracks, projectionOf(tracks, options, "local"), true);
  const [figure, levelsOf] = [lengthWriter(drawing), levelFinder(tracks, drawing, options)];
  let count = 0;
  const roads = drawing.chains.flatMap((chain) => {
    const { name, track, isClosed } = chain;
    const parts = roadsOf(chain);
    const [first, last] = [count + 1, count + parts.length];
    count = last;
    return parts.map((pieces, i) => {
      const id = first + i;
      const links = {
        predecessor: id > first ? id - 1 : isClosed ? last : undefined,
        successor: id < last ? id + 1 : isClosed ? first : undefined,
      };
      return tag("road", { name, length: figure(lengthOf(pieces)), id, junction: -1 }, [
        linkTag(links, (elementId, isNext) => ({
          elementType: "road",
          elementId,
          contactPoint: isNext ? "start" : "end",
        })),
        tag("type", { s: 0, type: "rural" }),
        planTag(pieces, figure),
        elevationTag(levelsOf(track, pieces), figure),
        lanesTag(links, laneWidth),
        tag("userData", { code: "fit", value: fitRemark(tracks[track], drawing) }),
      ]);
    });
  });
  const reference = geoReferenceOf(drawing);
  const header = tag(
    "header",
    { revMajor: 1, revMinor: 4, name: tracks.length === 1 ? tracks[0].name : undefined, vendor: "cornerfit" },
    reference ? [tag("geoReference", {}, `<![CDATA[${reference}]]>`)] : [],
  );
  return xmlFile(tag("OpenDRIVE", {}, [header, ...roads]));
}
