// The chosen passes against the quickest of them.

import { signed } from "../../formats/write-laps.js";
import { middleOf } from "../../road/stretch.js";
import type { Editor } from "../model/editor.js";
import { GAIN_COLORS } from "../model/passes.js";
import type { Session } from "../session.js";
import { Section } from "./controls.js";

interface Props {
  session: Session;
  editor: Editor;
}

/** The key to the map's colours, which can also give the road back to the notes. */
export function ContestKey({ session, editor: { stage } }: Props) {
  const { contest, hidesContest } = session.overlays;
  if (!contest || session.alignment) return null;
  const [own, other] = [[...contest.deltas.keys()].at(-1) as number, contest.reference].map(
    (i) => stage.passes[i].name,
  );
  return (
    <div class="contest-key floating">
      <label>
        <input type="checkbox" checked={!hidesContest} onChange={() => session.showContest(Boolean(hidesContest))} />
        <span>
          {own} against {other}
        </span>
      </label>
      {!hidesContest && (
        <p>
          gains <span style={{ background: `linear-gradient(to right, ${GAIN_COLORS.join()})` }} /> loses · ● fastest
        </p>
      )}
    </div>
  );
}

export function ContestCorners({ session, editor }: Props) {
  const { contest, chosen } = session.overlays;
  if (!contest || contest.corners.length === 0) return null;
  const { passes } = editor.stage;
  const own = [...contest.deltas.keys()].at(-1) as number;
  return (
    <Section title="Corner by corner">
      <table class="figures contest" aria-label="Corner by corner">
        <caption class="hint">
          Seconds that {passes[own].name} lost to {passes[contest.reference].name}
        </caption>
        <thead>
          <tr>
            <th>Corner</th>
            <th>Lost</th>
            <th>Fastest</th>
          </tr>
        </thead>
        <tbody>
          {contest.corners.map(({ seconds, fastest, ...corner }, i) => {
            const lost = Number(seconds.get(own)) - Number(seconds.get(contest.reference));
            return (
              <tr key={i}>
                <th scope="row">
                  <button type="button" class="link" onClick={() => editor.selectAt(middleOf(corner), 0)}>
                    Corner {i + 1}
                  </button>
                </th>
                <td>{Number.isNaN(lost) ? "no data" : signed(lost)}</td>
                <td>
                  {fastest !== undefined && (
                    <span class="key" style={{ "--key": chosen.get(fastest) }}>
                      {passes[fastest].name}
                    </span>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Section>
  );
}
