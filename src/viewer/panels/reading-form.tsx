import { useRef, useState } from "preact/hooks";
import { DECIMAL_MARKS } from "../../formats/read-options.js";
import { type Attempt, COLUMN_LABELS, READING_LABELS, type Reading } from "../model/reading.js";
import type { Session } from "../session.js";
import { Button, Choice, FilePicker } from "./controls.js";

const COLUMN_ROLES = Object.keys(COLUMN_LABELS) as (keyof typeof COLUMN_LABELS)[];

interface TextProps {
  label: string;
  value: string | number | undefined;
  placeholder?: string;
  onType(value: string | undefined): void;
}

function Text({ label, value, placeholder = "automatic", onType }: TextProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocapitalize="off"
        placeholder={placeholder}
        defaultValue={value}
        onInput={({ currentTarget }) => onType(currentTarget.value.trim() || undefined)}
      />
    </label>
  );
}

/** Opens files again with other options. A page that the command wrote holds no file, and asks for it. */
export function ReadingForm({ session, attempt }: { session: Session; attempt?: Attempt }) {
  const [reading, setReading] = useState(attempt?.reading ?? {});
  const isAgain = !attempt || attempt === session.opened || attempt.isAgain;
  const picker = useRef<HTMLInputElement>(null);
  const change = (changes: Reading): void => setReading((old) => ({ ...old, ...changes }));
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (attempt) session.openFiles(attempt.files, reading, isAgain);
    else picker.current?.click();
  };
  return (
    <form class="reading" aria-label="Reading the file" onSubmit={onSubmit}>
      <p class="hint">
        The axes are the file's east, north and up, such as x,-z,y. Give a column by its heading, its number or “none”.
      </p>
      <Text label={READING_LABELS.axes} value={reading.axes} onType={(axes) => change({ axes })} />
      <Text
        label={READING_LABELS.track}
        value={reading.track}
        placeholder="name or number"
        onType={(track) => change({ track })}
      />
      <Choice
        label={READING_LABELS.coordinates}
        value={reading.coordinates}
        choices={["degrees", "metres", "web-mercator"] as const}
        onChoose={(coordinates) => change({ coordinates })}
      />
      <Choice
        label={READING_LABELS.decimal}
        value={reading.decimal}
        choices={DECIMAL_MARKS}
        onChoose={(decimal) => change({ decimal })}
      />
      {COLUMN_ROLES.map((role) => (
        <Text
          key={role}
          label={COLUMN_LABELS[role]}
          value={reading.columns?.[role]}
          onType={(column) => change({ columns: { ...reading.columns, [role]: column } })}
        />
      ))}
      <Button icon="open" label={attempt ? "Open again" : "Choose the file again"} look="primary" type="submit" />
      {!attempt && <FilePicker picker={picker} onPick={(files) => session.openFiles(files, reading, isAgain)} />}
    </form>
  );
}
