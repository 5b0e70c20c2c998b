// OpenStreetMap's PBF. The parsers on npm are asynchronous or make an object of every node; this keeps only those in use.
import { CornerfitError, invalidFile } from "../../errors.js";
import type { Way } from "../../network/way.js";
import { OsmWays } from "../network/osm-map.js";
import type { ReadSettings } from "../read-options.js";
import type { Content } from "../recording.js";
import { blobsOf, Message, textsOf, unpackBlock } from "./blocks.js";

/** Field numbers, from osmformat.proto. */
const BLOCK = { strings: 1, groups: 2, granularity: 17, latOffset: 19, lonOffset: 20 };
const GROUP = { nodes: 1, denseNodes: 2, ways: 3 };
const NODE = { id: 1, lat: 8, lon: 9 };
const WAY = { id: 1, keys: 2, values: 3, nodes: 8 };
const NANODEGREES = 1e9;

const groupsOf = (block: Message): Message[] => block.parts(BLOCK.groups).map((bytes) => new Message(bytes));
const unzigzag = (value = 0): number => (value % 2 === 1 ? -(value + 1) / 2 : value / 2);

function offerWays(block: Message, groups: readonly Message[], ways: OsmWays): void {
  const found = groups.flatMap((group) => group.parts(GROUP.ways));
  if (found.length === 0) return;
  const strings = textsOf(new Message(block.parts(BLOCK.strings)[0]), 1);
  for (const bytes of found.reverse()) {
    const way = new Message(bytes);
    const values = way.list(WAY.values);
    const tags = Object.fromEntries(way.list(WAY.keys).map((key, i) => [strings[key], strings[values[i]]]));
    ways.offer(way.number(WAY.id) ?? 0, tags, () => way.list(WAY.nodes, true).slice());
  }
}

function placeNodes(block: Message, place: (id: number, lat: number, lon: number) => void): void {
  const granularity = block.number(BLOCK.granularity) ?? 100;
  const [latOffset, lonOffset] = [block.number(BLOCK.latOffset) ?? 0, block.number(BLOCK.lonOffset) ?? 0];
  const placeStored = (id: number, lat: number, lon: number): void =>
    place(id, (latOffset + granularity * lat) / NANODEGREES, (lonOffset + granularity * lon) / NANODEGREES);
  for (const group of groupsOf(block)) {
    for (const node of group.parts(GROUP.nodes).map((bytes) => new Message(bytes))) {
      placeStored(unzigzag(node.number(NODE.id)), unzigzag(node.number(NODE.lat)), unzigzag(node.number(NODE.lon)));
    }
    for (const dense of group.parts(GROUP.denseNodes).map((bytes) => new Message(bytes))) {
      const [ids, lats, lons] = [NODE.id, NODE.lat, NODE.lon].map((field) => dense.list(field, true));
      for (let i = 0; i < ids.length; i++) placeStored(ids[i], lats[i], lons[i]);
    }
  }
}

function roadsIn(file: Uint8Array, options: ReadSettings): Way[] {
  const { blobs, isSorted } = blobsOf(file);
  const ways = new OsmWays(options);
  // Ways lie at the end. Read from there, a map that is too large is refused before any of its nodes is unpacked.
  let nodesEnd = 0;
  for (let index = blobs.length - 1; index >= 0 && !(isSorted && nodesEnd > 0); index--) {
    const block = unpackBlock(blobs[index]);
    const groups = groupsOf(block);
    offerWays(block, groups, ways);
    if (groups.some((group) => group.parts(GROUP.nodes).length + group.parts(GROUP.denseNodes).length > 0))
      nodesEnd ||= index + 1;
  }
  ways.chosen.reverse();
  return ways.roads((place) => {
    for (const blob of blobs.slice(0, nodesEnd)) placeNodes(unpackBlock(blob), place);
  });
}

export function read(content: Content, options: ReadSettings): Way[] {
  const { buffer, byteOffset, byteLength } = content as Uint8Array;
  try {
    return roadsIn(new Uint8Array(buffer, byteOffset, byteLength), options);
  } catch (cause) {
    if (cause instanceof CornerfitError) throw cause;
    throw invalidFile(`The PBF file is cut off or damaged (${(cause as Error).message}).`, { cause });
  }
}
