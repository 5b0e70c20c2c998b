// A worker's side of reading a network.
import { inflateSync } from "node:zlib";
import { CornerfitError, invalidFile } from "../../errors.js";
import { decodedText } from "../../formats/detect-format.js";
import { featuresIn, Shapes, withLongIdsAsText } from "../../formats/json/geojson.js";
import { checkFileSize } from "../../formats/limits.js";
import { OsmWays } from "../../formats/network/osm-map.js";
import { WayRows } from "../../formats/network/way-rows.js";
import type { WayGroup } from "../../formats/parquet/read.js";
import { parseJson } from "../../formats/parse-json.js";
import { type Blob, inPbf, MOST_BYTES, unpackBlock } from "../../formats/pbf/blocks.js";
import { PrimitiveBlock } from "../../formats/pbf/decode.js";
import type { ReadSettings } from "../../formats/read-options.js";
import { BlockWriter } from "../../network/blocks.js";
import { type Nodes, NodeWriter } from "../../network/node-index.js";
import { load } from "../../node/tracks.js";
import { type Fault, faultOf, loadingFault, placedFault } from "../results.js";
import { type Piece, type PieceRead, withFile } from "./pieces.js";

type Findings = Omit<PieceRead, "block" | "records">;

const inflate = (packed: Uint8Array): Uint8Array =>
  inflateSync(packed, { maxOutputLength: MOST_BYTES.block, chunkSize: 1 << 18 });

export function eachBlock(
  path: string,
  blobs: readonly Blob[],
  use: (block: PrimitiveBlock, blob: Blob) => void,
): void {
  withFile(path, (bytesAt) => {
    for (const blob of blobs) {
      const bytes = bytesAt(blob.start, blob.end);
      inPbf(() => use(new PrimitiveBlock(unpackBlock(bytes, inflate)), blob));
    }
  });
}

export function readNodes(path: string, blobs: readonly Blob[]): Nodes | Fault {
  const nodes = new NodeWriter();
  try {
    eachBlock(path, blobs, (block) => block.addNodes(nodes));
  } catch (error) {
    return faultOf(error);
  }
  return nodes.toNodes();
}

function readBlobs(path: string, blobs: readonly Blob[], writer: BlockWriter, options: ReadSettings): Findings {
  const ways = new OsmWays(writer, options);
  const withNodes: Blob[] = [];
  eachBlock(path, blobs, (block, blob) => {
    block.offerWays(ways);
    if (block.hasNodes) withNodes.push(blob);
  });
  return { kind: "osm", seen: ways.seen, faults: [], nodes: ways.nodes.toNodes(), withNodes };
}

async function readGroup(path: string, group: WayGroup, writer: BlockWriter, options: ReadSettings): Promise<Findings> {
  const [{ withParquet }, { addGroup }] = await Promise.all([
    import("../input/parquet-file.js"),
    import("../../formats/parquet/read.js"),
  ]);
  const ways = new WayRows(writer, options, group.layout.column.crs);
  const faults: Findings["faults"] = [];
  await withParquet(path, (file) =>
    addGroup(ways, file, group, (error) => faults.push({ fault: faultOf(error) })),
  ).catch((error) => faults.push({ fault: placedFault(`the row group from row ${group.first}`, faultOf(error)) }));
  return { kind: "table", seen: ways.seen, faults };
}

const SEARCH_BYTES = 1 << 16;

function sequenceText(path: string, { start, end, separator }: Piece & { format: "sequence" }): string {
  return withFile(path, (bytesAt) => {
    const boundary = (from: number): number => {
      for (let at = from; ; at += SEARCH_BYTES) {
        checkFileSize(at - from);
        const bytes = bytesAt(at, at + SEARCH_BYTES);
        const found = bytes.indexOf(separator);
        if (found >= 0) return at + found + Number(separator === "\n");
        if (bytes.length < SEARCH_BYTES) return at + bytes.length;
      }
    };
    return withLongIdsAsText(decodedText(bytesAt(start && boundary(start), boundary(end))));
  });
}

function readSequence(text: string, writer: BlockWriter, options: ReadSettings): Findings {
  const shapes = new Shapes(writer, options);
  const features = featuresIn(text);
  const faults: Findings["faults"] = [];
  for (const [i, { json, line }] of features.entries()) {
    try {
      shapes.add(parseJson(json), { row: i + 1, properties: {} });
    } catch (error) {
      if (!(error instanceof CornerfitError)) throw error;
      // Its own message would count the lines of this piece alone.
      const told = error.cause instanceof SyntaxError ? invalidFile("not valid JSON, or cut off.") : error;
      faults.push({ line, fault: faultOf(told) });
    }
  }
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return { kind: "geojson", seen: shapes.seen, faults, features: features.length, lines };
}

const linesOf = (texts: readonly string[]): Uint8Array => Buffer.from(texts.length > 0 ? `${texts.join("\n")}\n` : "");

/** Undefined for a file that proves to be no map. */
async function readWhole(path: string, { orderColumn, ...options }: ReadSettings): Promise<PieceRead | undefined> {
  const map = await load(path, options, "track", (_, found) => found);
  if (Array.isArray(map)) return undefined;
  const records = linesOf(map.records.map((record) => JSON.stringify(record)));
  return { kind: map.kind, block: map.ways.blocks[0], records, seen: map.ways.count, faults: [] };
}

export async function readPiece(
  path: string,
  piece: Piece,
  options: ReadSettings,
): Promise<PieceRead | Fault | undefined> {
  if (piece.format === "whole") return readWhole(path, options).catch(loadingFault);
  const texts: string[] = [];
  const writer = new BlockWriter((record) => texts.push(JSON.stringify(record)));
  try {
    let findings: Findings;
    if (piece.format === "pbf") findings = readBlobs(path, piece.blobs, writer, options);
    else if (piece.format === "parquet") findings = await readGroup(path, piece.group, writer, options);
    else findings = readSequence(sequenceText(path, piece), writer, options);
    return { ...findings, block: writer.toBlock(), records: linesOf(texts) };
  } catch (error) {
    return faultOf(error);
  }
}
