// No file here stays open, as Windows can neither truncate one that is open for appending nor always rename one.

import { existsSync, mkdirSync, statSync } from "node:fs";
import { appendFile, readdir, readFile, rm, rmdir, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CornerfitError } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import {
  addTotals,
  type BatchFailure,
  type BatchSummary,
  joinOutcomes,
  NO_TOTALS,
  type Resumption,
  type Step,
} from "../results.js";
import { takeLock } from "./lock.js";
import { differenceOf, type Manifest } from "./manifest.js";

const CHECKPOINT_MILLISECONDS = 250;

/** The length of the rows file and what it holds, after a step of this input. */
export interface Mark {
  input: number;
  bytes: number;
  totals: BatchSummary;
}

/** A line of the journal. */
type Entry = Mark & Pick<Step, "next" | "voids" | "ids"> & { failures: BatchFailure[] };

function jsonOrNothing<T>(json: string): T | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The folder beside an output that holds its rows so far, and a journal of the steps that made them. */
export class PartialOutput {
  readonly folder: string;
  /** A mark for the empty file, and one for each step that counts. */
  readonly marks: Mark[] = [];
  #lock?: string;
  /** The journal's unwritten lines: up to the last step that a run can go on from, and since. */
  #unsaved = "";
  #loose = "";
  #savedAt = 0;

  constructor(output: string) {
    this.folder = `${output}.partial`;
  }

  path(name: "manifest" | "journal" | "rows" | "whole"): string {
    return join(this.folder, name);
  }

  get mark(): Mark {
    return this.marks[this.marks.length - 1];
  }

  /** Whether an earlier run got as far as to begin its work. The journal is made last. */
  get isResumable(): boolean {
    return existsSync(this.path("journal"));
  }

  /** Whether the file was there when the earlier run began, which then had leave to replace it. */
  isOlder(path: string): boolean {
    return this.isResumable && existsSync(path) && statSync(path).ctimeMs <= statSync(this.path("manifest")).mtimeMs;
  }

  lock(): void {
    statSync(join(this.folder, ".."));
    mkdirSync(this.folder, { recursive: true });
    this.#lock = takeLock(this.folder);
  }

  async begin(manifest: Manifest, heading: string): Promise<undefined> {
    await rm(this.path("journal"), { force: true });
    await writeFile(this.path("manifest"), JSON.stringify(manifest), { flush: true });
    await writeFile(this.path("rows"), heading);
    await writeFile(this.path("journal"), "");
    this.marks.push({ input: -1, bytes: Buffer.byteLength(heading), totals: NO_TOTALS });
  }

  /** Goes back to the last checkpoint of an earlier run of the same work. Lines after it may be half written. */
  async resume(manifest: Manifest, heading: string): Promise<(Resumption & Pick<Entry, "failures">) | undefined> {
    const difference = differenceOf(jsonOrNothing(await readFile(this.path("manifest"), "utf8")), manifest);
    if (difference) this.#refuse("invalid-option", difference);
    const lines = (await readFile(this.path("journal"), "utf8")).split("\n").slice(0, -1);
    const entries = lines.map(
      (line) => jsonOrNothing<Entry>(line) ?? this.#refuse("invalid-file", "the journal is damaged"),
    );
    entries.length = entries.findLastIndex(({ next }) => next) + 1;
    const next = entries.at(-1)?.next;
    if (!next) return this.begin(manifest, heading);
    this.marks.push({ input: -1, bytes: Buffer.byteLength(heading), totals: NO_TOTALS });
    for (const { input, bytes, totals, voids } of entries) {
      if (voids) this.#takeBack(input);
      this.marks.push({ input, bytes, totals });
    }
    const size = statSync(this.path("rows"), { throwIfNoEntry: false })?.size ?? -1;
    if (size < this.mark.bytes) this.#refuse("invalid-file", "rows are missing");
    await truncate(this.path("journal"), Buffer.byteLength(lines.slice(0, entries.length).join("\n")) + 1);
    await truncate(this.path("rows"), this.mark.bytes);
    const ids = entries.flatMap(({ input, ids = [] }) => (input === next.input ? ids : []));
    return { next, ids, failures: entries.flatMap(({ failures }) => failures) };
  }

  async add({ input, outcomes, next, voids, ids }: Step): Promise<void> {
    const { totals, results } = joinOutcomes(outcomes.map((outcome) => ({ ...outcome, rows: undefined })));
    const parts = outcomes.flatMap(({ rows }) => rows ?? []);
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    // Warnings and failures have been reported already, so they stay counted.
    const { warnings, failures } = this.mark.totals;
    if (voids) this.#takeBack(input);
    if (size > 0) await writeFile(this.path("rows"), parts, { flag: "a" });
    const sum = addTotals({ ...this.mark.totals, warnings, failures }, totals);
    this.marks.push({ input, bytes: this.mark.bytes + size, totals: sum });
    const entry: Entry = { ...this.mark, next, voids, ids, failures: results.flatMap(({ failure }) => failure ?? []) };
    this.#loose += `${JSON.stringify(entry)}\n`;
    if (next) [this.#unsaved, this.#loose] = [this.#unsaved + this.#loose, ""];
    if (voids || performance.now() - this.#savedAt > CHECKPOINT_MILLISECONDS) await this.save();
    // Only now, so that the journal never counts rows that are gone.
    if (voids) await truncate(this.path("rows"), this.mark.bytes);
  }

  /** Makes the work so far safe: first the rows, then the lines that count them. */
  async save(): Promise<void> {
    const lines = this.#unsaved;
    if (lines === "") return;
    this.#unsaved = "";
    await writeFile(this.path("rows"), "", { flag: "r+", flush: true });
    await appendFile(this.path("journal"), lines, { flush: true });
    this.#savedAt = performance.now();
  }

  async discard(): Promise<void> {
    for (const name of ["journal", "manifest", "rows", "whole"] as const) await rm(this.path(name), { force: true });
  }

  /** Gives up the lock, and with it the folder unless that holds work. */
  async close(): Promise<void> {
    if (!this.#lock) return;
    if (!this.isResumable) await this.discard();
    const names = this.isResumable ? [] : await readdir(this.folder);
    const locks = names.filter((name) => name.startsWith("lock")).map((name) => join(this.folder, name));
    for (const path of [...locks.filter((path) => path !== this.#lock), this.#lock]) await rm(path, { force: true });
    await rmdir(this.folder).catch(() => {});
  }

  #takeBack(input: number): void {
    while (this.mark.input === input) this.marks.pop();
  }

  #refuse(code: CornerfitError["code"], cause: string): never {
    const advice = say`to start again, use ${option("force")} without ${option("resume")}`;
    throw new CornerfitError(code, say`${this.folder}: cannot resume, as ${cause}; ${advice}.`);
  }
}
