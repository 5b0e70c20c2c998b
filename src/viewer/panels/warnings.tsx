import { counted } from "../../errors.js";
import { byConcern, isHousekeeping } from "../../messages/concern.js";
import { phraseOf, type Warning } from "../../messages/warnings.js";
import type { Editor } from "../model/editor.js";
import { namesControl, onPage } from "../model/reading.js";
import type { Session } from "../session.js";
import { Notice } from "./controls.js";

interface Props {
  session: Session;
  editor: Editor;
  onAdjust(): void;
}

function List({ session, editor: { stage }, onAdjust, warnings }: Props & { warnings: Warning[] }) {
  return (
    <div>
      {warnings.map((warning, i) => (
        <Notice key={i}>
          {onPage(phraseOf(warning), stage.style)}{" "}
          {namesControl(phraseOf(warning)) && (
            <button type="button" class="link" onClick={onAdjust}>
              Show the controls
            </button>
          )}{" "}
          {warning.code === "repeated-laps" && !stage.input.merge && (
            <button type="button" class="link" onClick={() => session.reroute({ merge: "laps" })}>
              Merge the {warning.figures?.areRuns ? "runs" : "laps"}
            </button>
          )}
        </Notice>
      ))}
    </div>
  );
}

export function Warnings(props: Props) {
  const all = byConcern(props.editor.stage.warnings);
  const [grave, repairs] = [all.filter((each) => !isHousekeeping(each)), all.filter(isHousekeeping)];
  if (all.length === 0) return null;
  return (
    <div class={grave.length > 0 ? "warnings" : "warnings mild"}>
      {grave.length > 0 && (
        <details open>
          <summary>{counted(grave.length, "warning")} about this recording</summary>
          <List {...props} warnings={grave} />
        </details>
      )}
      {repairs.length > 0 && (
        <details class="housekeeping">
          <summary>{counted(repairs.length, "routine repair")}</summary>
          <List {...props} warnings={repairs} />
        </details>
      )}
    </div>
  );
}
