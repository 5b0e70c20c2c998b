import { openNotebook } from "../../beamng/stage/stage.js";
import { callText } from "../../language/compose-text.js";
import { cautionWord, lengthWord, MODIFIERS, MOST_MODIFIERS_SPOKEN, radiusChangeWord } from "../../language/phrases.js";
import { spokenStyle } from "../../language/style-forms.js";
import { metres, say, worded } from "../../messages/phrase.js";
import type { Note } from "../../notes/document.js";
import { type NoteChanges, setNote } from "../../notes/edits.js";
import { type Corner, cornerOf, isTightening, LENGTH, RADIUS_CHANGE } from "../../notes/fields.js";
import { SQUARE_SEVERITY, severityOf } from "../../notes/ranks.js";
import { scaleOf, severityForValue } from "../../notes/severity.js";
import type { Style, Words } from "../../notes/style-schema.js";
import type { Editor } from "../model/editor.js";
import { Select } from "./controls.js";

const NONE = "–";
const SQUARE = 0;
const FLAGS = [...MODIFIERS, { field: "finishLine", word: "finish" }] as const;

/** Where a style has one word for several grades, their diameters tell them apart. */
function gradeOptions({ severities, words, units }: Style): [number, string][] {
  const named = severities.map(({ value, name, diameter }): [number, string] => {
    const isShared = severities.filter((other) => other.name === name).length > 1;
    return [value, isShared ? worded(say`${name} (⌀ ${metres(diameter)})`, { units }) : name];
  });
  return [...named, [SQUARE, words.square], [-1, NONE]];
}

function gradeOf({ cornerSquare, cornerSeverity }: Corner, style: Style): number {
  if (cornerSquare) return SQUARE;
  return cornerSeverity > 0 ? severityForValue(scaleOf(style), cornerSeverity).value : -1;
}

/** The grades that a corner can tighten to. */
const finalGradeOptions = (corner: Corner, style: Style): [number, string][] =>
  gradeOptions(style)
    .map(([value, name]): [number, string] => [value === SQUARE ? SQUARE_SEVERITY : value, name])
    .filter(([value]) => value < 0 || value > severityOf(corner));

function finalGradeOf({ structured, words: { tightensTo = -1 } = {} }: Note, style: Style): number {
  if (tightensTo <= severityOf(structured)) return -1;
  return tightensTo === SQUARE_SEVERITY ? tightensTo : severityForValue(scaleOf(style), tightensTo).value;
}

/** A note's fields and the grade that it tightens to, in the style's whole words. */
export function CallForm({ editor, note }: { editor: Editor; note: Note }) {
  const { style } = editor.stage;
  const { words } = spokenStyle(style);
  const fields = note.structured;
  const set = (changes: NoteChanges): void => editor.edit((notes, id) => setNote(notes, id, changes));
  const [called, measured] = [fields, note.measured].map((each) => callText(each, style, {}));
  const isRegraded = JSON.stringify(cornerOf(fields)) !== JSON.stringify(cornerOf(note.measured));

  const wordSelect = (
    label: string,
    name: "cornerLength" | "cornerRadiusChange" | "caution",
    values: number[],
    word: (value: number, words: Words) => string,
  ) => (
    <Select
      label={label}
      value={values.find((value) => word(value, words) === word(fields[name], words))}
      options={values.map((value) => [value, word(value, words) || NONE])}
      onChoose={(value) => set({ [name]: value })}
    />
  );

  return (
    <>
      <div class="form">
        <Select
          label="Direction"
          value={fields.cornerDirection}
          options={[
            [-1, words.left],
            [1, words.right],
            [0, "no corner"],
          ]}
          onChoose={(cornerDirection) => set({ cornerDirection })}
        />
        {wordSelect("Caution", "caution", [0, 1, 2, 3], cautionWord)}
        <fieldset disabled={fields.cornerDirection === 0}>
          <Select
            label="Grade"
            value={gradeOf(fields, style)}
            options={gradeOptions(style)}
            onChoose={(value) =>
              set(value === SQUARE ? { cornerSquare: true } : { cornerSquare: false, cornerSeverity: value })
            }
          />
          {wordSelect("Length", "cornerLength", Object.values(LENGTH), lengthWord)}
          {wordSelect("Change", "cornerRadiusChange", Object.values(RADIUS_CHANGE), radiusChangeWord)}
          {isTightening(fields.cornerRadiusChange) && note.typed === undefined && (
            <Select
              label="Tightens to"
              value={finalGradeOf(note, style)}
              options={finalGradeOptions(fields, style)}
              onChoose={(value) => set({ tightensTo: value > 0 ? value : null })}
            />
          )}
        </fieldset>
      </div>
      <div class="flags">
        {FLAGS.map(({ field, word }) => (
          <label key={field}>
            <input type="checkbox" checked={fields[field]} onChange={() => set({ [field]: !fields[field] })} />
            {words[word]}
          </label>
        ))}
      </div>
      {MODIFIERS.filter(({ field }) => fields[field]).length > MOST_MODIFIERS_SPOKEN && (
        <p class="hint">Only the first {MOST_MODIFIERS_SPOKEN} of these are called.</p>
      )}
      {called !== measured && !openNotebook(editor.stage.input) && (
        <p class="hint">
          Measured as “{measured || "nothing"}”.{" "}
          {isRegraded && (
            <button type="button" class="link" onClick={() => editor.resetGrade()}>
              Reset the grade
            </button>
          )}
        </p>
      )}
    </>
  );
}
