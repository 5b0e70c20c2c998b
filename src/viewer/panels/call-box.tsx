import { useLayoutEffect, useRef } from "preact/hooks";
import { editableCall } from "../../language/note-call.js";
import { LONGEST_NOTE } from "../../language/parse-note.js";
import type { Note } from "../../notes/document.js";
import type { Editor } from "../model/editor.js";
import type { Session } from "../session.js";

/** A note's words. Enter or leaving the box keeps what was typed, and Escape drops it. Key it by its note. */
export function CallBox({ session, editor, note }: { session: Session; editor: Editor; note: Note }) {
  const box = useRef<HTMLInputElement>(null);
  // While an end is dragged, `note` is a draft that the document does not hold yet.
  const text = editableCall(
    editor.notes,
    editor.notes.list.findIndex(({ id }) => id === note.id),
  );
  const putBack = (): void => {
    if (editor.draft?.id === note.id) editor.draft = undefined;
    if (box.current) box.current.value = text;
  };
  const keep = (): void => session.keepTyping(editor);
  useLayoutEffect(putBack, [text]);
  // A tap on the map chooses another note without taking the focus.
  useLayoutEffect(() => keep, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") putBack();
    box.current?.blur();
  };
  return (
    <label class="field">
      <span>Type the call</span>
      <input
        ref={box}
        id="typed-call"
        type="text"
        autocapitalize="off"
        autocomplete="off"
        enterkeyhint="done"
        maxLength={LONGEST_NOTE}
        onInput={({ currentTarget: { value } }) => {
          editor.draft = value === text ? undefined : { id: note.id, text: value };
        }}
        onBlur={keep}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
