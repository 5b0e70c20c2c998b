import type { StageNotes } from "../../beamng/stage/stage.js";
import { titleOf, variantOf } from "../model/wording.js";

/** Where room is short the name is cut, and not the lap or the direction. */
export function StageName({ stage }: { stage: StageNotes }) {
  return (
    <h1 title={titleOf(stage)}>
      <span>{stage.road.name}</span>
      {variantOf(stage)}
    </h1>
  );
}
