import type { Editor } from "./model/editor.js";
import type { Session } from "./session.js";

type Action = (session: Session, editor: Editor) => void;

const focus = (id: string): void => document.getElementById(id)?.focus();

const SHORTCUTS: Record<string, Action> = {
  arrowup: (session) => session.step(-1),
  arrowdown: (session) => session.step(1),
  "[": () => focus("start-handle"),
  "]": () => focus("end-handle"),
  t: () => focus("typed-call"),
  a: (session) => session.add(),
  m: (session) => session.merge(),
  delete: (_, editor) => editor.remove(),
  backspace: (_, editor) => editor.remove(),
  " ": (session) => (session.player ? session.player.toggle() : session.play()),
  escape: (session, editor) => {
    if (session.message) session.tell(undefined);
    else if (session.player) session.stop();
    else editor.select(undefined);
  },
  "ctrl z": (_, editor) => editor.undo(),
  "ctrl shift z": (_, editor) => editor.redo(),
  "ctrl y": (_, editor) => editor.redo(),
  "ctrl s": (session) => session.download("notebook"),
};

/** Whether the focused control has a use of its own for a key. */
function isTaken({ target, key }: KeyboardEvent, hasCtrl: boolean, isPlayback: boolean): boolean {
  const isOn = (controls: string): boolean => (target as Element).closest(controls) !== null;
  if (key === "Escape") return document.querySelector(":popover-open") !== null;
  if (isOn("[type=text], [type=number]")) return !(hasCtrl && key === "s");
  if (hasCtrl) return false;
  // In playback Space pauses, whichever button was pressed last. Enter still presses it.
  if (key === " ") return isOn(isPlayback ? "[type=checkbox]" : "[type=checkbox], select, button, summary");
  return isOn("select");
}

export function runShortcut(event: KeyboardEvent, session: Session): void {
  // AltGr, which types the brackets on many keyboards, reports Ctrl and Alt together.
  const hasCtrl = event.metaKey || (event.ctrlKey && !event.altKey);
  const name = `${hasCtrl ? "ctrl " : ""}${hasCtrl && event.shiftKey ? "shift " : ""}${event.key.toLowerCase()}`;
  if (!session.editor || session.following || event.defaultPrevented || !Object.hasOwn(SHORTCUTS, name)) return;
  if (isTaken(event, hasCtrl, session.player !== undefined)) return;
  event.preventDefault();
  SHORTCUTS[name](session, session.editor);
}
