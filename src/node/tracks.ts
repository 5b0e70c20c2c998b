import { basename } from "node:path";
import type { Driveline } from "../driveline/driveline.js";
import { readBytes } from "./files.js";

/** Every track in a file, a mission folder or standard input (`-`). */
export async function loadTracks(path: string, _options: object = {}): Promise<Driveline[]> {
  const lines = new TextDecoder()
    .decode(await readBytes(path))
    .trim()
    .split("\n");
  const keys = lines[0].split(",");
  const rows: Record<string, number>[] = lines[0].startsWith("{")
    ? lines.map((line) => JSON.parse(line)).map(({ pos, ts }) => ({ ...pos, time: ts }))
    : lines.slice(1).map((line) => Object.fromEntries(line.split(",").map((cell, c) => [keys[c], Number(cell)])));
  const column = (key: string): number[] | undefined => (key in rows[0] ? rows.map((row) => row[key]) : undefined);
  return [{ name: basename(path), x: column("x") ?? [], y: column("y") ?? [], z: column("z"), time: column("time") }];
}
