// A GPX file's waypoints, with the words that their author gave them.

import type { Pin } from "../../driveline/driveline.js";
import { degreesFault } from "../../driveline/projection.js";
import { plainText } from "../plain-text.js";
import type { Recording } from "../recording.js";

/** The `src` of the waypoints that stand for notes. Read back, they would say every call twice. */
export const OWN_SOURCE = "cornerfit";

const LONGEST_NAME = 100;
/** As a receiver names a waypoint by itself. A bare number would be heard as a distance. */
const NUMBERED = /^(?:wpt?|waypoint|point)?[\s\d#_.-]*$/i;
/** A receiver's own comment is the date, and a web page's description is HTML. */
const NO_WORDS = /^[\d\s]*$|\d:\d\d|<\w/;

interface Entry {
  lat: number;
  lon: number;
  texts: Map<string, string>;
}

function nameOf({ texts }: Entry): string {
  const [name, ...others] = ["name", "cmt", "desc"].map((key) => texts.get(key) ?? "");
  if (!NUMBERED.test(name)) return name;
  return others.find((text) => !NO_WORDS.test(text)) ?? "waypoint";
}

export class PinList {
  readonly #entries: Entry[] = [];

  get count(): number {
    return this.#entries.length;
  }

  begin({ lat = "", lon = "" }: Readonly<Record<string, string>>): void {
    const degrees = (text: string): number => Number.parseFloat(text.replace(",", "."));
    this.#entries.push({ lat: degrees(lat), lon: degrees(lon), texts: new Map() });
  }

  /** Takes an element of the last waypoint. */
  describe(element: string, content: string): void {
    this.#entries.at(-1)?.texts.set(element, plainText(content).replace(/\s+/g, " ").trim());
  }

  /** A waypoint without a place does not cost the file its tracks. */
  giveTo(recordings: readonly Recording[]): void {
    const pins = this.#entries
      .filter(({ lat, lon, texts }) => !degreesFault(lat, lon) && texts.get("src") !== OWN_SOURCE)
      .map((entry): Pin => {
        const name = [...nameOf(entry)].slice(0, LONGEST_NAME).join("").trim();
        return { name, lat: entry.lat, lon: entry.lon };
      });
    if (pins.length > 0) for (const recording of recordings) recording.pins = pins;
  }
}
