import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SOURCES } from "../../driveline/driveline.js";
import { counted } from "../../errors.js";
import { phraseOf } from "../../messages/warnings.js";
import type { Editor } from "../model/editor.js";
import { namesReading, ROAD_LABELS } from "../model/reading.js";
import { unitsOf } from "../model/units.js";
import type { Session } from "../session.js";
import { Choice, Notice, Section, Select } from "./controls.js";
import { ReadingForm } from "./reading-form.js";

const DOUBTS = [
  ["noData", "gap", "with no data, dotted on the map"],
  ["uncertain", "uncertain note", "hatched on the map"],
] as const;

const ENDS = ["start", "finish"] as const;

interface NumberProps {
  label: string;
  value: number | undefined;
  min: number;
  step: number | "any";
  placeholder: string;
  isBusy: boolean;
  onEnter(value: number | undefined): void;
}

/** Once the work is over it shows the value in force, so one that was refused or cancelled is put back. */
function NumberField({ label, value, isBusy, onEnter, ...rest }: NumberProps) {
  const box = useRef<HTMLInputElement>(null);
  const putBack = (): void => {
    if (box.current && !isBusy) box.current.value = String(value ?? "");
  };
  useLayoutEffect(putBack, [value, isBusy]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={box}
        type="number"
        {...rest}
        onChange={({ currentTarget: { value: typed, validity } }) =>
          validity.badInput ? putBack() : onEnter(typed ? Number(typed) : undefined)
        }
      />
    </label>
  );
}

function RoadForm({ session, editor: { stage } }: { session: Session; editor: Editor }) {
  const { reverse, lap, laps } = stage.road;
  const { source, accuracy } = stage.input.options;
  const { name, size } = unitsOf(stage).short;
  return (
    <div class="form">
      <Select
        label={ROAD_LABELS.reverse}
        value={reverse}
        options={[
          [false, "as recorded"],
          [true, "in reverse"],
        ]}
        onChoose={(chosen) => session.reroute({ reverse: chosen })}
      />
      <Choice
        label={ROAD_LABELS.source}
        value={source}
        choices={SOURCES}
        onChoose={(chosen) => session.reroute({ source: chosen })}
      />
      {!stage.input.merge && (lap !== undefined || laps.length > 1) && (
        <NumberField
          label={ROAD_LABELS.lap}
          value={lap}
          min={0}
          step={1}
          placeholder="all"
          isBusy={session.isBusy}
          onEnter={(entered) => session.reroute({ lap: entered })}
        />
      )}
      {ENDS.map((end) => {
        const metres = stage.input.options[end] === undefined ? undefined : stage.ends?.[end];
        return (
          <NumberField
            key={end}
            label={`${ROAD_LABELS[end]} (${name} along the line)`}
            value={metres && Math.round(metres / size)}
            min={0}
            step="any"
            placeholder={((end === "start" ? stage.timed.start : stage.timed.end) / size).toFixed(0)}
            isBusy={session.isBusy}
            onEnter={(entered) => session.reanalyse({ [end]: entered && entered * size })}
          />
        );
      })}
      <NumberField
        label={`${ROAD_LABELS.accuracy} (${name})`}
        value={accuracy && Number((accuracy / size).toPrecision(4))}
        min={0}
        step="any"
        placeholder="automatic"
        isBusy={session.isBusy}
        onEnter={(entered) => session.reroute({ accuracy: entered && entered * size })}
      />
    </div>
  );
}

/** How the line is read and driven, and where it cannot be trusted. */
export function Recording({ session, editor }: { session: Session; editor: Editor }) {
  const [showsReading, setShowsReading] = useState(editor.stage.warnings.map(phraseOf).some(namesReading));
  return (
    <Section title="Recording" id="recording">
      {DOUBTS.map(([flag, noun, look]) => {
        const rows = editor.rows.filter(({ note }) => note?.[flag]);
        return (
          rows.length > 0 && (
            <button key={flag} type="button" class="finding" onClick={() => editor.select(rows[0])}>
              <Notice>
                <b>{counted(rows.length, noun)}</b> {look}
              </Notice>
            </button>
          )
        );
      })}
      <RoadForm session={session} editor={editor} />
      <details open={showsReading} onToggle={({ currentTarget }) => setShowsReading(currentTarget.open)}>
        <summary>Columns and axes</summary>
        {showsReading && !session.message?.refused && <ReadingForm session={session} attempt={session.opened} />}
      </details>
    </Section>
  );
}
