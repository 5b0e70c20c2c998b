// What a worker thread can be asked to do. Each parser is loaded when first needed.
import { Tinypool } from "tinypool";
import { tracksIn } from "../formats/choose-tracks.js";
import type { Blob } from "../formats/pbf/blocks.js";
import { load } from "../node/tracks.js";
import { loadStyle } from "../notes/style.js";
import { analyzerOf, type Candidate } from "./analyze-lines.js";
import { changeOf, type Input } from "./input/find.js";
import { decodeSlice, openSlices } from "./input/open-slices.js";
import { drivelineOf, pieceOf } from "./input/pieces.js";
import { mapValues, type Slice } from "./input/slices.js";
import type { ParcelTask } from "./network/candidates.js";
import type { Piece } from "./network/pieces.js";
import type { Output, Settings } from "./options.js";
import type { EncodedGroup, RowRange } from "./output/parquet.js";
import { type Fault, failedOutcome, faultOf, joinOutcomes, loadingFault, type Outcome } from "./results.js";
import type { Pieces } from "./seams.js";
import { type SliceResult, type TableWork, tableTasks } from "./tasks.js";

const settings: Settings = Tinypool.workerData;
const { analysis, reading } = settings;
// The copy that this thread was sent would be checked again for every track.
analysis.style = loadStyle(analysis.style);

// The pool notices a thread that ends in an error, but would wait for ever on one that merely ends.
process.on("exit", (code) => {
  throw new Error(`It exited with code ${code}.`);
});

const analyze = await analyzerOf(settings);

export function analyzePieces({ source, tracks }: { source: string; tracks: Pieces[] }): Outcome {
  const wanted = tracks.filter(([{ id }]) => reading.track === undefined || String(reading.track) === id);
  const candidates = wanted.map((pieces): Candidate => {
    const [{ id: name, fault }] = pieces;
    return fault ? { name, fault } : { name, read: () => drivelineOf(pieces) };
  });
  return analyze(source, candidates);
}

/** Has the pool hand `arrays` over to the main thread, where it would copy them twice. Short ones may share a buffer. */
function handedOver<Result>(result: Result, ...arrays: (ArrayBufferView | undefined)[]): Result {
  const buffers = arrays.flatMap((array) => (array && array.byteLength >= Buffer.poolSize ? array.buffer : []));
  const movable = { [Tinypool.transferableSymbol]: buffers, [Tinypool.valueSymbol]: result };
  return Tinypool.move(movable as never) as Result;
}

export async function readWays({ source, piece }: { source: string; piece: Piece }) {
  const read = await (await import("./network/read-piece.js")).readPiece(source, piece, reading);
  return read && "block" in read ? handedOver(read, read.records, ...Object.values(read.block)) : read;
}

export async function readNodes({ source, blobs }: { source: string; blobs: Blob[] }) {
  const nodes = (await import("./network/read-piece.js")).readNodes(source, blobs);
  return "code" in nodes ? nodes : handedOver(nodes, nodes.ids, nodes.xy);
}

export async function analyzeParcel(task: ParcelTask): Promise<Outcome> {
  const { candidatesIn } = await import("./network/candidates.js");
  const outcome = analyze(task.source, candidatesIn(task, JSON.parse, reading));
  return handedOver(outcome, outcome.rows);
}

/** The lines of a file that is read whole, in the groups that are analysed together. */
async function candidatesOf(source: string): Promise<Iterable<Candidate>[] | Fault> {
  const { orderColumn, ...options } = reading;
  const routes =
    settings.output?.rows === "routes" && options.track === undefined
      ? await import("./network/candidates.js")
      : undefined;
  return load(source, options, "track", (content, found, ...rest) => {
    if (routes && !Array.isArray(found)) return routes.routeCandidates(source, found, reading);
    return [tracksIn(content, found, ...rest).map((line) => ({ name: line.name ?? null, read: () => line }))];
  }).catch(loadingFault);
}

async function sliceResult(source: string, slice: Slice): Promise<SliceResult | Fault> {
  const decoded = await decodeSlice(source, slice).catch(faultOf);
  if ("code" in decoded) return decoded;
  const { runs } = decoded;
  const pieces = runs.map((_, index) => pieceOf(decoded, index));
  // A view would take its slice's whole buffer along to the other thread.
  const edges = [...pieces.splice(0, 1), ...pieces.splice(-1)].map((piece) => ({
    ...piece,
    values: mapValues((name) => piece.values[name].slice()),
  }));
  return { runs, edges, inner: analyzePieces({ source, tracks: pieces.map((piece) => [piece]) }) };
}

export async function analyzeSlice({ source, slice }: { source: string; slice: Slice }): Promise<SliceResult | Fault> {
  const result = await sliceResult(source, slice);
  return "code" in result ? result : handedOver(result, result.inner.rows);
}

/** A table too small to share out goes through the same tasks as a long one, all on this thread. */
async function analyzeFile(input: Input): Promise<Outcome[]> {
  const { path: source, file, fault } = input;
  if (fault) return [failedOutcome(source, null, fault)];
  const slices = file === source && (await openSlices(source, reading));
  if (!slices) {
    const groups = await candidatesOf(source);
    return "code" in groups ? [failedOutcome(source, null, groups)] : groups.map((group) => analyze(source, group));
  }
  const work: TableWork = {
    wanted: reading.track,
    slice: (slice) => sliceResult(source, slice),
    tracks: async (tracks) => [analyzePieces({ source, tracks })],
  };
  let outcomes: Outcome[] = [];
  for await (const task of tableTasks(input, slices, work)) {
    const step = await (await task())();
    outcomes = step.voids ? step.outcomes : outcomes.concat(step.outcomes);
  }
  return outcomes;
}

export async function analyzeFiles(inputs: Input[]): Promise<Outcome[]> {
  const outcomes: Outcome[][] = [];
  for (const input of inputs) {
    const failed = (fault: Fault): Outcome[] => [failedOutcome(input.path, null, fault)];
    const found = await analyzeFile(input).catch((error) => failed(faultOf(error)));
    const change = changeOf(input);
    outcomes.push(change ? failed(change) : found);
  }
  return [joinOutcomes(outcomes.flat())];
}

export async function encodeRowGroup({ range, layout }: { range: RowRange; layout: Output }): Promise<EncodedGroup> {
  const encoded = await (await import("./output/parquet.js")).encodeGroup(range, layout);
  return handedOver(encoded, encoded.bytes);
}
