import { checkNotebook } from "../beamng/notebook/check.js";
import { checkNesting, gameJson } from "../beamng/notebook/game-json.js";
import { isJsonObject, type Notebook } from "../beamng/notebook/types.js";
import { CornerfitError, invalidArgument, within } from "../errors.js";
import { checkOptionNames } from "../options.js";
import { checkInput, decodedText } from "./detect-format.js";
import { parseJson } from "./parse-json.js";

export interface ReadNotebookOptions {
  /** The file's name, for messages. */
  name?: string;
}

const PACENOTES = /"pacenotes"\s*:/;

/** Bytes that are not UTF-8 are refused, as writing them back would change the text. */
function exactText(input: string | Uint8Array): string {
  checkInput(input);
  try {
    return decodedText(typeof input === "string" ? input : new TextDecoder("utf-8", { fatal: true }).decode(input));
  } catch (cause) {
    throw new CornerfitError("invalid-notebook", "The notebook is not UTF-8 text; save it as UTF-8.", { cause });
  }
}

/** Reads a notebook of any generation and keeps all that it holds. */
export function readNotebook(input: string | Uint8Array, options: ReadNotebookOptions = {}): Notebook {
  checkOptionNames(options, { name: true });
  const { name } = options;
  const read = (): Notebook => {
    const text = exactText(input);
    if (PACENOTES.test(text)) return checkNotebook(parseJson(text));
    throw new CornerfitError("invalid-notebook", "This is not a notebook, as it has no list of pacenotes.");
  };
  return name === undefined ? read() : within(name, read);
}

/** A notebook as the game would save it. */
export function writeNotebook(notebook: Notebook): string {
  if (!isJsonObject(notebook)) throw invalidArgument("a notebook", notebook);
  checkNesting(notebook);
  return `${gameJson(notebook)}\n`;
}

/** Whether a file is meant as a notebook. It may still be malformed or cut off, which `readNotebook` reports. */
export function isNotebook(input: string | Uint8Array): boolean {
  checkInput(input);
  const text = decodedText(input);
  // A race and the JSON of `analyze` have pacenotes too.
  if (!/^\s*\{/.test(text) || !PACENOTES.test(text)) return false;
  return /"pacenoteWaypoints"\s*:/.test(text) || !/"(pathnodes|tracks|features)"\s*:/.test(text);
}
