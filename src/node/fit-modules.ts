// A user's own circle fits, from JavaScript files.

import { statSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CornerfitError, invalidFile, shown } from "../errors.js";
import type { FitFunction } from "../geometry/benchmark-options.js";
import { FIT_METHODS } from "../geometry/fit-options.js";
import { fileError, refuseAsInput } from "./files.js";

async function exportsOf(path: string): Promise<Record<string, unknown>> {
  refuseAsInput(path);
  try {
    statSync(path);
  } catch (error) {
    throw fileError(path, error);
  }
  try {
    return await import(/* @vite-ignore */ pathToFileURL(resolve(path)).href);
  } catch (cause) {
    throw invalidFile(`${path}: the module did not load: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/** Every function that the modules export. A default export takes its file's name, or holds functions by name. */
export async function loadFits(paths: readonly string[]): Promise<Record<string, FitFunction>> {
  const fits = new Map<string, FitFunction>();
  for (const path of paths) {
    const { default: main, "module.exports": _same, ...named } = await exportsOf(path);
    const isKnown = Object.values(named).includes(main);
    const offered = {
      ...(typeof main === "function" && !isKnown ? { [basename(path, extname(path))]: main } : (main as object)),
      ...named,
    };
    const found = Object.entries(offered).filter(([, value]) => typeof value === "function");
    if (found.length === 0) throw invalidFile(`${path}: it exports no function from {x, y} to {radius, center}.`);
    for (const [name, fit] of found) {
      if (fits.has(name))
        throw new CornerfitError("ambiguous-input", `${path}: another module has a fit named ${shown(name)}.`);
      fits.set(name, fit as FitFunction);
    }
  }
  // The user's own version of a method is set beside the built-in one.
  const isBuiltIn = (name: string): boolean => FIT_METHODS.some((method) => method === name);
  return Object.fromEntries([...fits].map(([name, fit]) => [isBuiltIn(name) ? `${name} (own)` : name, fit]));
}
