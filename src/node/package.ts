import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const requireHere = createRequire(import.meta.url);
const MANIFEST = requireHere.resolve("cornerfit/package.json");

export const VERSION: string = requireHere(MANIFEST).version;

/** A file of the installed package, wherever the build has put the code that asks for it. */
export const packageFile = (path: string): string => join(dirname(MANIFEST), path);
