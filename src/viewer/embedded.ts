// The data that the command writes into the page.

import { type PackedLine, packLines, unpackLine } from "../beamng/saved/packed-line.js";
import type { Sources } from "../beamng/stage/open.js";
import type { CurveMap } from "../formats/curve-map.js";
import { readNotebook, writeNotebook } from "../formats/notebook.js";
import { loadStyle } from "../notes/style.js";

interface Embedded extends Pick<Sources, "race" | "options" | "timing"> {
  tracks?: { name: string; lines: PackedLine[] };
  notebook?: { name: string; language?: string; text: string };
}

function filled(template: string, id: string, data: object): string {
  const opening = `<script type="application/json" id="${id}">`;
  // Without a "<", no name or note can end the element or open a comment.
  return template.replace(opening, () => opening + JSON.stringify(data).replaceAll("<", "\\u003c"));
}

/** The start screen, which words the stages that are opened on it by `options`. */
export const startPage = (template: string, options: Sources["options"]): string =>
  filled(template, "wording", options);

export const networkPage = (template: string, map: CurveMap): string => filled(template, "network", map);

/** A path would tell the page's readers about its author's disk. */
const withoutFolder = (path: string): string => path.replace(/^.*[\\/](?=.)/s, "");

export function pageWith(template: string, { tracks, notebook, race, options, timing }: Sources): string {
  const embedded: Embedded = {
    tracks: tracks && { name: withoutFolder(tracks.name), lines: packLines(tracks.lines) },
    notebook: notebook && {
      name: withoutFolder(notebook.name),
      language: notebook.language,
      text: writeNotebook(notebook.content),
    },
    race,
    timing,
    options,
  };
  return filled(template, "stage", embedded);
}

export function embeddedSources(json: string): Sources {
  const { tracks, notebook, race, options, timing } = JSON.parse(json) as Embedded;
  return {
    tracks: tracks && { name: tracks.name, lines: tracks.lines.map(unpackLine) },
    notebook: notebook && { name: notebook.name, language: notebook.language, content: readNotebook(notebook.text) },
    race,
    timing,
    options: { ...options, style: loadStyle(options.style) },
  };
}
