import { render } from "preact";
import { droppedFiles } from "./folders.js";
import { App } from "./panels/app.js";
import { Book } from "./panels/book.js";
import { Session } from "./session.js";
import { runShortcut } from "./shortcuts.js";
import { loadVoices } from "./speech.js";

const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

const session = new Session();
const [embedded, wording] = [part("stage").textContent, part("wording").textContent];
if (embedded) session.openEmbedded(embedded);
const network = part("network").textContent;
if (network) session.showNetwork(JSON.parse(network));
if (wording) session.firstWording = JSON.parse(wording);
render(<App session={session} />, part("app"));
loadVoices();

addEventListener("keydown", (event) => runShortcut(event, session));

// The book is made only when it is printed: for a long route it runs to hundreds of pages.
function makeBook(): void {
  session.keepTyping();
  render(session.editor && <Book editor={session.editor} />, part("book"));
}
addEventListener("beforeprint", makeBook);
matchMedia("print").addEventListener("change", ({ matches }) => matches && makeBook());

addEventListener("beforeunload", (event) => {
  if (session.editor?.hasUnsavedEdits) event.preventDefault();
});

const showDropZone = (shown: boolean): boolean => document.body.classList.toggle("dropping", shown);
addEventListener("dragover", (event) => {
  if (showDropZone(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
});
addEventListener("dragleave", () => showDropZone(false));
addEventListener("drop", (event) => {
  event.preventDefault();
  showDropZone(false);
  if (event.dataTransfer?.types.includes("Files")) session.openFiles(droppedFiles(event.dataTransfer));
});
