// The ways and nodes in a block of OpenStreetMap's PBF. The parsers on npm are asynchronous or make an object of every node.
import { PbfReader } from "pbf";
import { NO_PLACE, OSM_SCALE } from "../../network/blocks.js";
import type { NodeWriter } from "../../network/node-index.js";
import { historyRefusal, type OsmWays } from "../network/osm-map.js";
import { Message } from "./blocks.js";

/** Field numbers, from osmformat.proto. */
const BLOCK = { strings: 1, groups: 2, granularity: 17, latOffset: 19, lonOffset: 20 };
const GROUP = { nodes: 1, denseNodes: 2, ways: 3 };
const NODE = { id: 1, lat: 8, lon: 9 };
const WAY = { id: 1, keys: 2, values: 3, info: 4, nodes: 8, lats: 9, lons: 10 };
const INFO = { version: 1, visible: 6 };
const NANODEGREES = 1e9;
const LENGTH_DELIMITED = 2;

const unzigzag = (value = 0): number => (value % 2 === 1 ? -(value + 1) / 2 : value / 2);
const decoder = new TextDecoder();

/** A packed list between two bytes. With `areDeltas`, it holds signed steps from one value to the next. */
function listIn(reader: PbfReader, start: number, end: number, areDeltas: boolean): number[] {
  const values: number[] = [];
  reader.pos = start;
  for (let sum = 0; reader.pos < end; values.push(sum))
    sum = areDeltas ? sum + reader.readSVarint() : reader.readVarint();
  return values;
}

/** Where each field of a way lies. One serves all the ways of a block, as most are passed over after a glance. */
class WayFields {
  id = 0;
  readonly #bounds = new Uint32Array(2 * (WAY.lons + 1));

  constructor(private readonly reader: PbfReader) {}

  find(start: number, end: number): void {
    const { reader } = this;
    this.#bounds.fill(0);
    for (reader.pos = start; reader.pos < end; ) {
      const mark = reader.readVarint();
      const field = mark >> 3;
      if (field === WAY.id) this.id = reader.readVarint(true);
      else if (field > WAY.lons || (mark & 7) !== LENGTH_DELIMITED) reader.skip(mark);
      else {
        const size = reader.readVarint();
        this.#bounds[2 * field] = reader.pos;
        reader.pos += size;
        this.#bounds[2 * field + 1] = reader.pos;
      }
    }
    if (reader.pos !== end) throw new Error("a way runs past its end");
  }

  list(field: number, areDeltas = false): number[] {
    return listIn(this.reader, this.#bounds[2 * field], this.#bounds[2 * field + 1], areDeltas);
  }

  version(): number {
    const { reader } = this;
    let version = 0;
    for (reader.pos = this.#bounds[2 * WAY.info]; reader.pos < this.#bounds[2 * WAY.info + 1]; ) {
      const mark = reader.readVarint();
      if (mark >> 3 === INFO.version) version = reader.readVarint(true);
      else if (mark >> 3 !== INFO.visible) reader.skip(mark);
      else if (!reader.readBoolean()) throw historyRefusal();
    }
    return version;
  }
}

export class PrimitiveBlock {
  readonly #block: Message;
  readonly #groups: Uint8Array[];

  constructor(block: Message) {
    this.#block = block;
    this.#groups = block.parts(BLOCK.groups);
  }

  /** A group holds objects of one kind, which its first byte shows. */
  #groupsOf(...kinds: number[]): Uint8Array[] {
    return this.#groups.filter((group) => kinds.includes(group[0] >> 3));
  }

  get hasNodes(): boolean {
    return this.#groupsOf(GROUP.nodes, GROUP.denseNodes).length > 0;
  }

  /** A function that adds a node by its stored numbers. */
  #placer(nodes: NodeWriter): (id: number, lat: number, lon: number) => void {
    const unit = NANODEGREES / OSM_SCALE;
    const step = (this.#block.number(BLOCK.granularity) ?? unit) / unit;
    const [south, west] = [BLOCK.latOffset, BLOCK.lonOffset].map((field) => (this.#block.number(field) ?? 0) / unit);
    return (id, lat, lon) => {
      const x = Math.round(west + step * lon);
      // Osmium gives a node that it could not place the largest number.
      if (x < NO_PLACE) nodes.add(id, x, Math.round(south + step * lat));
    };
  }

  offerWays(ways: OsmWays): void {
    const groups = this.#groupsOf(GROUP.ways);
    if (groups.length === 0) return;
    const stored = new Message(this.#block.parts(BLOCK.strings)[0]).parts(1);
    const texts = new Array<string | undefined>(stored.length).fill(undefined);
    const textOf = (index: number): string => {
      texts[index] ??= decoder.decode(stored[index]);
      return texts[index];
    };
    const isWanted = (key: number): boolean => ways.chooser.keys.has(textOf(key));
    const place = this.#placer(ways.nodes);
    for (const group of groups) {
      const [reader, way] = [new PbfReader(group), new WayFields(new PbfReader(group))];
      const nodesOf = (): number[] => {
        const [ids, lats, lons] = [way.list(WAY.nodes, true), way.list(WAY.lats, true), way.list(WAY.lons, true)];
        for (let i = 0; i < lats.length; i++) place(ids[i], lats[i], lons[i]);
        return ids;
      };
      while (reader.pos < group.length) {
        if (reader.readVarint() >> 3 !== GROUP.ways) throw new Error("a group of ways holds something else");
        const size = reader.readVarint();
        if (reader.pos + size > group.length) throw new Error("a way runs past its block");
        way.find(reader.pos, reader.pos + size);
        reader.pos += size;
        const keys = way.list(WAY.keys);
        let tags: Record<string, string> | undefined;
        if (keys.some(isWanted)) {
          const values = way.list(WAY.values);
          tags = {};
          for (let i = 0; i < keys.length; i++) tags[textOf(keys[i])] = textOf(values[i]);
        }
        ways.offer(way.id, way.version(), tags, nodesOf);
      }
    }
  }

  addNodes(nodes: NodeWriter): void {
    const place = this.#placer(nodes);
    for (const group of this.#groupsOf(GROUP.nodes, GROUP.denseNodes).map((bytes) => new Message(bytes))) {
      for (const node of group.parts(GROUP.nodes).map((bytes) => new Message(bytes))) {
        place(unzigzag(node.number(NODE.id)), unzigzag(node.number(NODE.lat)), unzigzag(node.number(NODE.lon)));
      }
      for (const dense of group.parts(GROUP.denseNodes).map((bytes) => new Message(bytes))) {
        const [ids, lats, lons] = [NODE.id, NODE.lat, NODE.lon].map((field) => new PbfReader(dense.parts(field)[0]));
        for (let [id, lat, lon] = [0, 0, 0]; ids.pos < ids.length; place(id, lat, lon)) {
          id += ids.readSVarint();
          lat += lats.readSVarint();
          lon += lons.readSVarint();
        }
        if (lats.pos !== lats.length || lons.pos !== lons.length) throw new Error("some nodes lack a place");
      }
    }
  }
}
