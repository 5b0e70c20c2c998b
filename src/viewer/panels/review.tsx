// An author's notes against the road: the audit as a whole, and what it says of one row.

import { counted } from "../../errors.js";
import { noteText } from "../../language/note-text.js";
import type { Editor } from "../model/editor.js";
import { fixFor, type Offer, offerFor } from "../model/offers.js";
import { onPage } from "../model/reading.js";
import type { Row } from "../model/rows.js";
import { placeOn } from "../model/units.js";
import type { Session } from "../session.js";
import { Notice, Section } from "./controls.js";

function Accept({ editor, offer }: { editor: Editor; offer: Offer | undefined }) {
  if (!offer) return null;
  return (
    <button type="button" class="button offer" onClick={() => editor.accept(offer)}>
      {offer.label}
    </button>
  );
}

export function RowReview({ editor, row }: { editor: Editor; row: Row }) {
  const { notes, stage } = editor;
  return (
    <Section title="On the road">
      {row.findings.map((finding) => [
        <Notice key={finding.message} isError={finding.level === "error"}>
          <b>{finding.kind}</b> {onPage(finding.phrase, stage.style)}
        </Notice>,
        <Accept key={`fix ${finding.message}`} editor={editor} offer={fixFor(notes, finding)} />,
      ])}
      {row.suggestions.map((suggestion) => [
        <p key={suggestion.id}>
          <span class="hint">Measured as</span> “{noteText(suggestion, stage.style)}”
        </p>,
        <Accept key={`take ${suggestion.id}`} editor={editor} offer={offerFor(notes, row, suggestion)} />,
      ])}
      {row.suggestions.length === 0 && <p class="hint">No call is measured here at this level of detail.</p>}
    </Section>
  );
}

function Findings({ editor }: { editor: Editor }) {
  const { stage, rows, findings } = editor;
  const rowOf = new Map(rows.flatMap((row) => row.findings.map((finding) => [finding, row])));
  return findings.map((finding, i) => {
    const row = rowOf.get(finding);
    return (
      <button
        key={i}
        type="button"
        class="finding"
        title={onPage(finding.phrase, stage.style)}
        onClick={() => editor.select(row)}
      >
        <Notice isError={finding.level === "error"}>
          <b>{finding.kind}</b> at {placeOn(stage, finding.distance ?? row?.start ?? 0)}
          {row?.note && `, note ${row.number}`}
        </Notice>
      </button>
    );
  });
}

export function NotebookReview({ session, editor }: { session: Session; editor: Editor }) {
  const { input, style } = editor.stage;
  const { notebook, isAfresh } = input;
  if (!notebook) return null;
  return (
    <Section title="Notebook">
      <p class="hint">
        {isAfresh
          ? `${notebook.name} is set aside. You are editing the measured notes, and a download holds those.`
          : `You are editing ${notebook.name}, read in the style ${style.name}: ${counted(editor.findings.length, "finding")}.`}{" "}
        <button type="button" class="link" onClick={() => session.reroute({ isAfresh: !isAfresh })}>
          {isAfresh ? "Go back to the notebook" : "Start afresh from the measured notes"}
        </button>
      </p>
      <Findings editor={editor} />
    </Section>
  );
}
