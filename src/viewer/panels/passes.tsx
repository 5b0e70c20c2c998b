// Merging passes, and comparing them.

import { fastestOf } from "../../analysis/pass-contest.js";
import { figuresOver, type PassTrace } from "../../analysis/pass-traces.js";
import { counted, shown } from "../../errors.js";
import { clockText, signed, standingText, timeText } from "../../formats/write-laps.js";
import { modelOf } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import type { Editor } from "../model/editor.js";
import { unitsOf } from "../model/units.js";
import type { Session } from "../session.js";
import { Button, Notice, Section } from "./controls.js";

interface Props {
  session: Session;
  editor: Editor;
}

/** It doubles as the key to the map's thin lines and to the plot of speeds. */
function PassName({ session, pass: { name }, index }: { session: Session; pass: PassTrace; index: number }) {
  const color = session.overlays.chosen.get(index);
  return (
    <label title={name}>
      <input type="checkbox" checked={!!color} style={{ accentColor: color }} onChange={() => session.plot(index)} />
      <span>{name}</span>
    </label>
  );
}

function Untimed({ passes }: { passes: readonly PassTrace[] }) {
  const names = passes.filter(({ timing }) => !timing).map(({ name }) => shown(name));
  if (names.length === 0) return null;
  const subject =
    names.length === passes.length ? "These passes have" : `${names.join(", ")} ${names.length > 1 ? "have" : "has"}`;
  return <Notice>{subject} no times, and so no speeds or lap times to compare.</Notice>;
}

function MergeOffers({ session, editor: { stage } }: Props) {
  const counts = [
    ["tracks", stage.input.lines.length],
    ["laps", stage.road.lap === undefined ? stage.road.laps.length : 0],
  ] as const;
  const areRuns = modelOf(stage.road).cutting.kind === "runs";
  const offers = counts.filter(([, count]) => count > 1);
  if (offers.length === 0) return null;
  return (
    <Section title="Passes">
      <p class="hint">Passes of one road merge into a truer line, on which their speeds are compared.</p>
      {offers.map(([merge, count]) => (
        <Button
          key={merge}
          icon="merge"
          label={`Merge the ${count} ${merge === "laps" && areRuns ? "runs" : merge}`}
          onClick={() => session.reroute({ merge })}
        />
      ))}
    </Section>
  );
}

/** The passes of a merged road with their times, or else the offer to merge. */
export function Passes({ session, editor }: Props) {
  const { passes, idealSeconds } = editor.stage;
  if (passes.length === 0) return <MergeOffers session={session} editor={editor} />;
  const best = passes.find(({ timing }) => timing?.best)?.timing;
  return (
    <Section title={`Merged from ${counted(passes.length, "pass", "passes")}`}>
      <table class="figures passes" aria-label="Passes">
        <tbody>
          {passes.map((pass, i) => (
            <tr key={i}>
              <th scope="row">
                <PassName session={session} pass={pass} index={i} />
              </th>
              <td>{pass.timing && timeText(pass.timing)}</td>
              <td class="hint">{pass.timing ? standingText(pass.timing, best) : "no times"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {best && idealSeconds !== null && passes.length > 1 && (
        <p class="hint">
          Ideal time {clockText(idealSeconds)} ({signed(idealSeconds - best.seconds)}). Tick two passes to compare them.
        </p>
      )}
      <Untimed passes={passes} />
      <Button icon="undo" label="Take them apart" onClick={() => session.reroute({ merge: undefined })} />
    </Section>
  );
}

/** What each pass did over a stretch of a merged road. */
export function PassFigures({ session, editor: { stage }, stretch }: Props & { stretch: Stretch }) {
  const { passes, road } = stage;
  if (passes.length === 0) return null;
  const { speed, short } = unitsOf(stage);
  const rows = passes.flatMap((pass, index) =>
    pass.timing ? { pass, index, figures: figuresOver(pass.timing, road, stretch) } : [],
  );
  const isMeasured = rows.some(({ figures }) => figures?.seconds !== undefined);
  const headings = ["Entry", "Min", "Exit", ...(isMeasured ? ["s", "g", "Brake"] : [])];
  const fastest = fastestOf(passes, new Map(rows.map(({ index, figures }) => [index, figures?.seconds ?? Number.NaN])));
  const otherWay = rows.filter(({ pass }) => pass.timing?.isOtherWay).length;
  return (
    <Section title="Pass by pass">
      {rows.length > 0 && (
        <table class="figures passes" aria-label="Pass by pass">
          <caption class="hint">
            Speeds in {speed.name}
            {isMeasured && `, seconds taken, lateral g, and ${short.name} before the corner at which braking began`}
            {fastest !== undefined && `. Fastest: ${passes[fastest].name}`}
            {otherWay > 0 && `; ${otherWay} of ${rows.length} came the other way`}
          </caption>
          <thead>
            <tr>
              <td />
              {headings.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ pass, index, figures }) => (
              <tr key={index} class={index === fastest ? "fastest" : undefined}>
                <th scope="row">
                  <PassName session={session} pass={pass} index={index} />
                </th>
                {figures ? (
                  [
                    ...[figures.entrySpeed, figures.minimumSpeed, figures.exitSpeed].map((each) =>
                      (each / speed.size).toFixed(0),
                    ),
                    ...(isMeasured
                      ? [
                          figures.seconds?.toFixed(2),
                          figures.lateralG?.toFixed(2),
                          typeof figures.brakingPoint === "number" ? Math.round(figures.brakingPoint / short.size) : "",
                        ]
                      : []),
                  ].map((text, i) => <td key={i}>{text}</td>)
                ) : (
                  <td class="hint" colSpan={headings.length}>
                    no data
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Untimed passes={passes} />
    </Section>
  );
}
