// Some ways of a map as a few typed arrays, which pass between threads at no cost. They hold what joining needs to
// know. The rest of a way is its record, which is not looked at again until its road is measured.
import { degreesFault, looksLikeDegrees } from "../driveline/projection.js";
import type { RawLine } from "../driveline/raw-line.js";
import { Role } from "./choose.js";
import { hashOfText, List } from "./lists.js";
import { directionOf, highwayOf, isRoundabout, refsOf, roadName, type Tags } from "./tags.js";
import type { Zone } from "./transverse-mercator.js";

/** One line of a map, as its file gives it. */
export type Way = RawLine & { zone?: Zone };

export interface WayRecord extends Pick<Way, "id" | "name" | "properties" | "warnings" | "zone" | "grid"> {
  /** Null where a point has none, as in JSON. */
  time?: (number | null)[];
}

/** The first three are what the numbers look like, where a table declares nothing. */
export const SYSTEMS = ["like-degrees", "like-lengths", "off-earth", "degrees", "metres", "web-mercator"] as const;

/** A way's place in `facts`. Names and kinds are hashes. */
export const Fact = {
  role: 0,
  direction: 1,
  system: 2,
  isMinor: 3,
  isRoundabout: 4,
  name: 5,
  kind: 6,
  /** Of ways with one id, the highest counts. */
  version: 7,
  /** Its row or feature, from 1, or 0 if it is the whole file. */
  row: 8,
  pointsEnd: 9,
  refsEnd: 10,
  count: 11,
} as const;

/** OpenStreetMap's places are whole numbers of this part of a degree. */
export const OSM_SCALE = 1e7;
/** Stands for both numbers of a node that the extract lacks. */
export const NO_PLACE = 0x7fffffff;

export interface WayBlock {
  facts: Int32Array;
  /** OpenStreetMap's own ids, or hashes of other ones. */
  ids: Float64Array;
  refs: Int32Array;
  /** Each point's x and y, or as OpenStreetMap's whole numbers. Until those are placed, each is its node's id. */
  xy: Float64Array | Int32Array;
  z?: Float64Array;
}

export const wayCount = ({ facts }: WayBlock): number => facts.length / Fact.count;
export const pointCount = ({ facts }: WayBlock): number => facts[facts.length - Fact.count + Fact.pointsEnd] ?? 0;

function systemOf(way: Way): (typeof SYSTEMS)[number] {
  if (way.coordinates && way.coordinates !== "lengths") return way.coordinates;
  return degreesFault(way.y[0], way.x[0]) ? "off-earth" : looksLikeDegrees(way) ? "like-degrees" : "like-lengths";
}

/** Gathers ways into a block, and hands each one's record to `keep`. */
export class BlockWriter {
  readonly #facts = new List(Int32Array);
  readonly #ids = new List(Float64Array);
  readonly #refs = new List(Int32Array);
  readonly #xy = new List(Float64Array);
  readonly #z = new List(Float64Array);
  points = 0;
  count = 0;

  constructor(private readonly keep: (record: WayRecord) => void) {}

  addLine(way: Way, role: Role, row: number): void {
    const { x, y, z, time, id, name, properties, warnings, zone, grid } = way;
    for (let i = 0; i < x.length; i++) {
      this.#xy.push(x[i]);
      this.#xy.push(y[i]);
    }
    if (z?.some(Number.isFinite)) {
      while (this.#z.length < this.points) this.#z.push(Number.NaN);
      for (const height of z) this.#z.push(height);
    }
    this.points += x.length;
    this.#ids.push(hashOfText(id));
    this.#addFacts(properties ?? {}, role, SYSTEMS.indexOf(systemOf(way)), 0, row);
    this.keep({
      id,
      name,
      properties,
      zone,
      grid,
      warnings: warnings?.length ? warnings : undefined,
      time: role === Role.recording && time ? Array.from(time) : undefined,
    });
  }

  addOsm(id: number, version: number, tags: Tags, role: Role, nodes: readonly number[]): void {
    for (let i = 0; i < nodes.length; i++) this.#xy.push(nodes[i]);
    this.points += nodes.length;
    this.#ids.push(id);
    this.#addFacts(tags, role, SYSTEMS.indexOf("degrees"), version, 0);
    this.keep({ id: `way/${id}`, properties: tags });
  }

  #addFacts(tags: Tags, role: Role, system: number, version: number, row: number): void {
    const highway = highwayOf(tags);
    // A siding is a railway with a `service`.
    const isMinor = highway ? highway === "service" || highway === "track" : Boolean(tags.railway && tags.service);
    const kind = highway ?? `${tags.railway ?? tags.class} ${tags.usage}`;
    for (const ref of refsOf(tags)) this.#refs.push(hashOfText(ref));
    const marks = [role, directionOf(tags), system, Number(isMinor), Number(isRoundabout(tags))];
    const facts = [
      ...marks,
      hashOfText(roadName(tags)),
      hashOfText(kind),
      version,
      row,
      this.points,
      this.#refs.length,
    ];
    for (const fact of facts) this.#facts.push(fact);
    this.count++;
  }

  toBlock(): WayBlock {
    const hasHeights = this.#z.length > 0;
    while (hasHeights && this.#z.length < this.points) this.#z.push(Number.NaN);
    return {
      facts: this.#facts.toArray(),
      ids: this.#ids.toArray(),
      refs: this.#refs.toArray(),
      xy: this.#xy.toArray(),
      z: hasHeights ? this.#z.toArray() : undefined,
    };
  }
}
