// Workers decode a network's pieces, and the main thread keeps their ways, places their nodes and joins them.
import { setImmediate } from "node:timers/promises";
import { checkWays, type MapKind, roadsOf } from "../../formats/network/road-map.js";
import type { Blob } from "../../formats/pbf/blocks.js";
import type { Roads } from "../../network/join.js";
import { asPart, type Work } from "../../network/lists.js";
import { NodeIndex, type Nodes } from "../../network/node-index.js";
import { findRoutes, type Routes } from "../../network/routes.js";
import { Ways } from "../../network/ways.js";
import type { Input } from "../input/find.js";
import { twice, type Workers } from "../pool.js";
import { type BatchPhase, type Fault, placedFault, type Surroundings } from "../results.js";
import { cutFile, inTasks } from "./cut-file.js";
import { checkMemory } from "./memory.js";
import type { Piece } from "./pieces.js";
import type { Shelf } from "./shelf.js";

/** Long work on the main thread lets signals and the progress bar through this often. */
const BREATH_MILLISECONDS = 50;

export interface Network {
  roads: Roads;
  routes?: Routes;
}

/** What ends the reading of a network, as opposed to one of its rows. */
export class Unreadable extends Error {
  constructor(readonly fault: Fault) {
    super();
  }
}

export class Loader {
  /** Rows that could not be read. */
  readonly faults: Fault[] = [];
  readonly #ways = new Ways();
  #kind?: MapKind;
  #seen = 0;
  readonly #located: Nodes[] = [];
  readonly #nodeBlobs: Blob[] = [];

  constructor(
    private readonly input: Input,
    private readonly workers: Workers,
    private readonly shelf: Shelf,
    private readonly around: Surroundings,
  ) {}

  /** Undefined for a file that proves to be no map. */
  async load(): Promise<Network | undefined> {
    const { reading, output } = this.workers.settings;
    const { pieces, nodeBlobs } = await cutFile(this.input, reading);
    await this.#readWays(pieces);
    // A sequence without lines may hold the outlines of laps.
    if (pieces[0]?.format === "sequence" && this.#seen + this.faults.length === 0) return undefined;
    if (pieces[0]?.format === "whole" && !this.#kind) return undefined;
    const kind = this.#kind ?? (nodeBlobs ? "osm" : "table");
    checkWays(this.#ways, kind, this.#seen, reading);
    if (nodeBlobs) await this.#placeWays([...nodeBlobs, ...this.#nodeBlobs]);
    this.#tell("joining", 0);
    const roads = await this.#perform("joining", roadsOf(this.#ways, kind, reading));
    return { roads, routes: output?.rows === "routes" ? await this.#perform("routes", findRoutes(roads)) : undefined };
  }

  #tell(name: BatchPhase["name"], fraction: number): void {
    this.around.signal?.throwIfAborted();
    this.around.onPhase?.({ name, source: this.input.path, fraction });
  }

  async #perform<Result>(name: BatchPhase["name"], work: Work<Result>): Promise<Result> {
    for (let breathed = -Infinity; ; ) {
      const { done, value } = work.next();
      if (done) return value;
      if (performance.now() - breathed < BREATH_MILLISECONDS) continue;
      this.#tell(name, value);
      await setImmediate();
      breathed = performance.now();
    }
  }

  async #readWays(pieces: readonly Piece[]): Promise<void> {
    const { workers, input } = this;
    let [done, features, lines] = [0, 0, 0];
    this.#tell("ways", 0);
    for await (const read of workers.inOrder(pieces, (piece) =>
      twice(() => workers.run("readWays", { source: input.path, piece })),
    )) {
      if (!read) return;
      if ("code" in read) throw new Unreadable(read);
      this.#kind = read.kind;
      this.#seen += read.seen;
      this.#ways.add(read.block, features);
      checkMemory(this.#ways, workers.count, this.around.megabytes);
      this.shelf.add(read.records);
      for (const { line, fault } of read.faults)
        this.faults.push(line ? placedFault(`line ${lines + line}`, fault) : fault);
      if (read.nodes) this.#located.push(read.nodes);
      this.#nodeBlobs.push(...(read.withNodes ?? []));
      [features, lines] = [features + (read.features ?? 0), lines + (read.lines ?? 0)];
      this.#tell("ways", ++done / pieces.length);
    }
  }

  async #placeWays(blobs: readonly Blob[]): Promise<void> {
    const { workers, input } = this;
    const index = new NodeIndex(this.#ways.blocks);
    await this.#perform("nodes", asPart(0, 0.3, index.sort()));
    for (const nodes of this.#located.splice(0)) index.add(nodes);
    const tasks = inTasks(blobs);
    let done = 0;
    for await (const nodes of workers.inOrder(tasks, (some) =>
      twice(() => workers.run("readNodes", { source: input.path, blobs: some })),
    )) {
      if ("code" in nodes) throw new Unreadable(nodes);
      index.add(nodes);
      this.#tell("nodes", 0.3 + (0.6 * ++done) / tasks.length);
    }
    await this.#perform("nodes", asPart(0.9, 1, index.placeWays()));
  }
}
