import type { Command } from "commander";
import { counted, shown } from "../errors.js";
import { BENCHMARK_WRITERS } from "../formats/writers.js";
import type { BenchmarkOptions } from "../geometry/benchmark-options.js";
import { FIT_METHODS } from "../geometry/fit-options.js";
import { loadFits } from "../node/fit-modules.js";
import { addRobustFlags } from "./fit.js";
import { parseCount, parseNumber } from "./input-flags.js";
import { addOutputFlags, chooseFormat, emit, type OutputFlags } from "./output.js";
import { warn } from "./report.js";

type Flags = OutputFlags & BenchmarkOptions;

const parseNames = (text: string): string[] => (text === "none" ? [] : text.split(",").map((name) => name.trim()));
const parseNumbers = (text: string): number[] => text.split(",").map(parseNumber);

async function bench(modules: string[], { output, force, format: given, ...options }: Flags): Promise<void> {
  const format = chooseFormat(BENCHMARK_WRITERS, { output, force, format: given });
  const { benchmarkFits } = await import("../geometry/benchmark-fits.js");
  const fits = await loadFits(modules);
  const rows = benchmarkFits({ ...options, fits });
  for (const name of Object.keys(fits)) {
    const failed = rows.filter(({ method, failures }) => method === name && failures > 0);
    const failures = failed.reduce((sum, row) => sum + row.failures, 0);
    if (failures > 0)
      warn(`${shown(name)} failed in ${counted(failures, "trial")}, first with: ${failed[0].firstFailure}`);
  }
  await emit(BENCHMARK_WRITERS[format](rows), { output, force });
}

export function addBench(program: Command): void {
  const command = program
    .command("bench")
    .description("compare circle fits, your own among them, on seeded noisy arcs of radius 1")
    .argument("[modules...]", "JavaScript files that export functions from {x, y} to {radius, center}")
    .option("--methods <names>", `built-in fits to try, or "none" (default: ${FIT_METHODS.join(",")})`, parseNames)
    .option("--degrees <list>", "the arcs that the points cover (default: 45,90,180,340)", parseNumbers)
    .option("--noise <list>", "standard deviations, as shares of the radius (default: 0.01)", parseNumbers)
    .option("--points <list>", "how many points an arc has (default: 32)", parseNumbers)
    .option("--outliers <list>", "shares of the points that are outliers (default: 0)", parseNumbers)
    .option("--trials <count>", "arcs for each combination of these (default: 2000)", parseCount)
    .option("--seed <number>", "the seed of the arcs and of robust (default: 1)", parseNumber);
  addOutputFlags(addRobustFlags(command), BENCHMARK_WRITERS).action(bench);
}
