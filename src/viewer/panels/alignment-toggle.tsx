import { ELEMENT_TYPES } from "../../kernel/elements.js";
import type { Session } from "../session.js";

export function AlignmentToggle({ session }: { session: Session }) {
  return (
    <div class="alignment floating">
      {session.overlays.alignment &&
        ELEMENT_TYPES.map((type) => (
          <span key={type} class="key" style={{ "--key": `var(--${type})` }}>
            {type === "line" ? "straight" : type}
          </span>
        ))}
      <label title="The straights, arcs and spirals that fit the line">
        <input
          type="checkbox"
          checked={session.showsAlignment}
          onChange={({ currentTarget }) => session.showAlignment(currentTarget.checked)}
        />
        Alignment
      </label>
    </div>
  );
}
