import type { Speaker } from "../model/speaker.js";
import { Tiles } from "./tiles.js";

/** The notes that were called and are still to be driven, of which the last is `present`; and the next, if `showsNext` or there are none. */
export function Cues({ speaker: { called, next }, showsNext }: { speaker: Speaker; showsNext?: boolean }) {
  const rows = next && (showsNext || called.length === 0) ? [...called, next] : called;
  return (
    <>
      {rows.map((row, i) => (
        <div
          key={`${row.key} ${i}`}
          class={`cue floating ${i < called.length - 1 ? "earlier" : i < called.length ? "present" : "next"}`}
        >
          <Tiles tiles={row.tiles} />
          <span>{row.text}</span>
        </div>
      ))}
    </>
  );
}
