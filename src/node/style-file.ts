import { dirname, resolve } from "node:path";
import { CornerfitError, placed, shown } from "../errors.js";
import { parseJson } from "../formats/parse-json.js";
import { say } from "../messages/phrase.js";
import type { StyleName } from "../notes/built-in-styles.js";
import { baseNameOf, checkStyle, loadStyle, STYLE_NAMES } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import { checkPath, readBytes } from "./files.js";

const isBuiltIn = (name: string): boolean => STYLE_NAMES.includes(name as StyleName);

/** `heirs` are the files that led here through `extends`. */
async function styleIn(path: string, heirs: readonly string[]): Promise<Style> {
  if (heirs.includes(resolve(path))) {
    throw new CornerfitError("invalid-style", `The style ${shown(path)} extends itself.`);
  }
  const bytes = await readBytes(path).catch((cause: CornerfitError) => {
    if (cause.code !== "file-access") throw cause;
    const hint = `The built-in styles are ${STYLE_NAMES.join(", ")}.`;
    throw new CornerfitError("invalid-style", say`${cause.phrase} ${hint}`, { cause });
  });
  try {
    const data = parseJson(new TextDecoder().decode(bytes));
    const base = baseNameOf(data);
    if (base === undefined || isBuiltIn(base)) return loadStyle(data);
    return checkStyle(data, await styleIn(resolve(dirname(path), base), [...heirs, resolve(path)]));
  } catch (error) {
    throw placed(path, error);
  }
}

/** A built-in style by name, or the style in a JSON file. A file that it `extends` is sought from its folder. */
export async function readStyle(nameOrPath: string): Promise<Style> {
  checkPath(nameOrPath);
  return isBuiltIn(nameOrPath) ? loadStyle(nameOrPath) : styleIn(nameOrPath, []);
}
