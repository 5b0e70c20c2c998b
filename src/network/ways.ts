// All the ways of a map, numbered in the order of their blocks.
import { METRES_PER_DEGREE, wrapLongitude } from "../driveline/projection.js";
import type { Coordinates } from "../driveline/raw-line.js";
import { RADIANS } from "../geometry/points.js";
import { Fact, OSM_SCALE, pointCount, SYSTEMS, type WayBlock, wayCount } from "./blocks.js";
import { Role } from "./choose.js";
import { List } from "./lists.js";

/** A look at one way. Its points are those of its block from `start` up to `end`. */
export class WayView {
  readonly xy: WayBlock["xy"];
  readonly start: number;
  readonly end: number;
  readonly coordinates: Coordinates;
  readonly #scale: number;
  readonly #at: number;

  constructor(
    readonly block: WayBlock,
    readonly index: number,
    undeclared: Coordinates,
  ) {
    this.#at = index * Fact.count;
    this.xy = block.xy;
    this.#scale = block.xy instanceof Int32Array ? OSM_SCALE : 1;
    this.start = index > 0 ? this.fact(Fact.pointsEnd - Fact.count) : 0;
    this.end = this.fact(Fact.pointsEnd);
    const system = this.fact(Fact.system);
    this.coordinates = system < FIRST_DECLARED ? undeclared : (SYSTEMS[system] as Coordinates);
  }

  fact(which: number): number {
    return this.block.facts[this.#at + which];
  }

  get role(): Role {
    return this.fact(Fact.role) as Role;
  }

  get id(): number {
    return this.block.ids[this.index];
  }

  leaveOut(): void {
    this.block.facts[this.#at + Fact.role] = Role.none;
  }

  get refs(): Int32Array {
    return this.block.refs.subarray(this.index > 0 ? this.fact(Fact.refsEnd - Fact.count) : 0, this.fact(Fact.refsEnd));
  }

  x(point: number): number {
    return this.xy[2 * point] / this.#scale;
  }

  y(point: number): number {
    return this.xy[2 * point + 1] / this.#scale;
  }

  /** The metres in a unit of x and of y, near a point. */
  unitsAt(point: number): [east: number, north: number] {
    if (this.coordinates !== "degrees") return [1, 1];
    return [METRES_PER_DEGREE * Math.cos(this.y(point) * RADIANS), METRES_PER_DEGREE];
  }

  /** How far x grows from one point to another, also across the date line. */
  across(from: number, to: number): number {
    const change = this.x(to) - this.x(from);
    return this.coordinates === "degrees" ? wrapLongitude(change) : change;
  }
}

const FIRST_DECLARED = SYSTEMS.indexOf("degrees");

export class Ways {
  readonly blocks: WayBlock[] = [];
  points = 0;
  readonly #firsts: number[] = [];
  readonly #blockOf = new List(Int32Array);
  readonly #inRole = Object.values(Role).map(() => 0);
  readonly #inSystem = SYSTEMS.map(() => 0);
  #undeclared: Coordinates = "lengths";

  get count(): number {
    return this.#blockOf.length;
  }

  /** Its rows count on from `rowsBefore`. */
  add(block: WayBlock, rowsBefore = 0): void {
    const { facts } = block;
    this.#firsts.push(this.count);
    for (let i = 0; i < wayCount(block); i++) {
      this.#blockOf.push(this.blocks.length);
      this.#inRole[facts[i * Fact.count + Fact.role]]++;
      this.#inSystem[facts[i * Fact.count + Fact.system]]++;
      facts[i * Fact.count + Fact.row] += rowsBefore;
    }
    this.blocks.push(block);
    this.points += pointCount(block);
    // A geometry's x is always the longitude, so degrees need not be asked about.
    const [likeDegrees, likeLengths, offEarth] = this.#inSystem;
    this.#undeclared = offEarth === 0 && likeDegrees >= likeLengths ? "degrees" : "lengths";
  }

  countOf(role: Role): number {
    return this.#inRole[role];
  }

  at(way: number): WayView {
    const block = this.#blockOf.values[way];
    return new WayView(this.blocks[block], way - this.#firsts[block], this.#undeclared);
  }
}
