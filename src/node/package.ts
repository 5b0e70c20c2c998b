import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file of the installed package. The built files lie two folders deep, as this one does. */
export const packageFile = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const packageVersion = (): string => JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version;
