// OpenStreetMap's PBF, from memory. A batch reads the same blocks from disk.
import { type Nodes, NodeWriter } from "../../network/node-index.js";
import { OsmWays } from "../network/osm-map.js";
import { RoadMap } from "../network/road-map.js";
import type { ReadSettings } from "../read-options.js";
import type { Content } from "../recording.js";
import { type Blob, blobsOf, firstOfWays, inPbf, unpackBlock } from "./blocks.js";
import { PrimitiveBlock } from "./decode.js";

export function read(content: Content, options: ReadSettings): RoadMap {
  const { buffer, byteOffset, byteLength } = content as Uint8Array;
  const file = new Uint8Array(buffer, byteOffset, byteLength);
  const bytesAt = (start: number, end: number): Uint8Array => file.subarray(start, end);
  const blockOf = ({ start, end }: Blob): PrimitiveBlock => new PrimitiveBlock(unpackBlock(bytesAt(start, end)));
  return inPbf(() => {
    const index = blobsOf(bytesAt, byteLength);
    const first = firstOfWays(index, (blob) => blockOf(blob).hasNodes);
    const withNodes = index.blobs.slice(0, first);
    const map = new RoadMap("osm", options);
    const ways = new OsmWays(map.writer, options);
    for (const blob of index.blobs.slice(first)) {
      const block = blockOf(blob);
      block.offerWays(ways);
      if (block.hasNodes) withNodes.push(blob);
    }
    function* nodes(): Generator<Nodes> {
      yield ways.nodes.toNodes();
      for (const blob of withNodes) {
        const writer = new NodeWriter();
        blockOf(blob).addNodes(writer);
        yield writer.toNodes();
      }
    }
    return map.finish(ways.seen, nodes());
  });
}
