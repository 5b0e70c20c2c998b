// A built checkout, this one or another, as its package.json describes it.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const HERE = fileURLToPath(new URL("..", import.meta.url));

export function checkout(folder = HERE) {
  const { bin, exports } = JSON.parse(readFileSync(resolve(folder, "package.json"), "utf8"));
  const command = resolve(folder, bin.cornerfit);
  const pathOf = (entry) => resolve(folder, exports[entry].default);
  return {
    command,
    load: (entry) => import(pathToFileURL(pathOf(entry))),
    /** Node's arguments for each kind of start. */
    starts: {
      "analyze the example stage": [command, "analyze", resolve(HERE, "examples/example-stage.csv")],
      'import "cornerfit"': [pathOf(".")],
    },
  };
}

const ROUNDS = 25;

/** The milliseconds of bare Node's start, and of each new process beyond that, at best. They take turns. */
export function startTimes(argumentLists, rounds = ROUNDS) {
  const all = [["--eval", ""], ...argumentLists];
  const best = all.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [i, args] of all.entries()) {
      const start = performance.now();
      // Extra certificates or options would add the same noisy time to every start.
      const { status, stderr } = spawnSync(process.execPath, args, { env: {} });
      if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
      best[i] = Math.min(best[i], performance.now() - start);
    }
  }
  return { bare: best[0], beyond: best.slice(1).map((time) => time - best[0]) };
}
