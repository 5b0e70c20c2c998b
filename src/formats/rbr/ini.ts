// The INI files of Richard Burns Rally, read as Windows reads them: in any case, and the first of a name counts.

import { decodedText } from "../detect-format.js";
import type { Content } from "../recording.js";

export interface Entry {
  value: string;
  line: number;
}

/** Sections and keys are in lower case. */
export function sectionsOf(content: Content): Map<string, Map<string, Entry>> {
  const sections = new Map<string, Map<string, Entry>>();
  let section = new Map<string, Entry>();
  decodedText(content)
    .split("\n")
    .forEach((text, i) => {
      const heading = /^\s*\[([^\]]*)\]/.exec(text)?.[1].trim().toLowerCase();
      if (heading !== undefined) {
        section = new Map();
        if (!sections.has(heading)) sections.set(heading, section);
      }
      const [, key, value] = /^\s*(\w+)\s*=([^;#]*)/.exec(text) ?? [];
      if (key && !section.has(key.toLowerCase()))
        section.set(key.toLowerCase(), { value: value.trim().replace(/^"(.*)"$/, "$1"), line: i + 1 });
    });
  return sections;
}
