// Placing and dragging the gates at which laps and runs are timed.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gateAt, type ShownGate } from "../../beamng/stage/gates.js";
import { GATE_NAMES } from "../../passes/gates.js";
import type { Place } from "../map/camera.js";
import { pointerIn } from "../map/gestures.js";
import type { StageMap } from "../map/stage-map.js";
import type { Editor } from "../model/editor.js";
import { ROAD_LABELS } from "../model/reading.js";
import type { Session } from "../session.js";
import { Button, Section } from "./controls.js";

interface Props {
  session: Session;
  editor: Editor;
}

/** Metres along the road for a key, which Shift makes five times as many. */
const NUDGES: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };
/** In pixels. The handle stands beside its gate, clear of the road, and moves it only if it is dragged this far. */
const HANDLE = { aside: 28, leastDrag: 3 };

function GateHandle({
  session,
  editor: { stage },
  map: { camera },
  gate: {
    name,
    ends: [left, right],
  },
}: Props & { map: StageMap; gate: ShownGate }) {
  const handle = useRef<HTMLButtonElement>(null);
  const [moved, setMoved] = useState<Place>();
  const grip = useRef<Place>();
  const middle = { x: (left.x + right.x) / 2, y: (left.y + right.y) / 2 };
  const width = Math.hypot(right.x - left.x, right.y - left.y);
  const across = { x: (right.x - left.x) / width, y: (right.y - left.y) / width };
  const { x, y } = camera.toScreen(moved ?? middle);
  // A new road has a new map, and whoever moved the gate goes on with it.
  useLayoutEffect(() => (session.movedGate === name ? handle.current?.focus({ preventScroll: true }) : undefined), []);
  // A place that was refused is put back.
  useLayoutEffect(() => (session.isBusy ? undefined : setMoved(undefined)), [session.isBusy]);
  const commit = (): void => {
    grip.current = undefined;
    if (moved && !session.isBusy) session.moveGate(name, gateAt(stage.road, moved));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in NUDGES) || session.isBusy) return;
    event.preventDefault();
    const [from, metres] = [moved ?? middle, NUDGES[event.key] * (event.shiftKey ? 5 : 1)];
    setMoved({ x: from.x - metres * across.y, y: from.y + metres * across.x });
  };
  const pointerOf = (event: PointerEvent): Place => pointerIn(handle.current?.parentElement as Element, event);
  const onPointerMove = (event: PointerEvent): void => {
    if (!grip.current) return;
    const [now, from] = [pointerOf(event), camera.toScreen(middle)];
    const [dx, dy] = [now.x - grip.current.x, now.y - grip.current.y];
    if (moved || Math.hypot(dx, dy) >= HANDLE.leastDrag) setMoved(camera.toWorld({ x: from.x + dx, y: from.y + dy }));
  };
  return (
    <>
      {moved && <span class="gate-target" style={{ transform: `translate(${x}px, ${y}px)` }} />}
      <button
        ref={handle}
        type="button"
        class="handle gate"
        style={{ transform: `translate(${x + HANDLE.aside * across.x}px, ${y - HANDLE.aside * across.y}px)` }}
        aria-label={ROAD_LABELS[name]}
        title={`Drag the ${ROAD_LABELS[name].toLowerCase()}, or move it with the arrow keys`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          grip.current = pointerOf(event);
        }}
        onPointerMove={onPointerMove}
        onLostPointerCapture={commit}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => key in NUDGES && commit()}
      >
        {ROAD_LABELS[name][0]}
      </button>
    </>
  );
}

/** Over the map: a handle for each gate, or the layer that takes the place of a new one. */
export function GateLayer({ session, editor, map }: Props & { map: StageMap }) {
  const layer = useRef<HTMLButtonElement>(null);
  const { placing } = session;
  useLayoutEffect(() => layer.current?.focus(), [placing]);
  if (!placing) {
    return editor.stage.gates.map((gate) => (
      <GateHandle key={gate.name} session={session} editor={editor} map={map} gate={gate} />
    ));
  }
  const onClick = (event: MouseEvent): void => {
    const { road } = editor.stage;
    // A key has no place, so it takes the middle of the view.
    const point = event.detail === 0 ? map.camera : map.camera.toWorld(pointerIn(layer.current as Element, event));
    session.moveGate(placing, gateAt(road, road.at(road.locate({ x: point.x, y: point.y }).distance)), true);
  };
  return (
    <button
      ref={layer}
      type="button"
      class="placing"
      onClick={onClick}
      onKeyDown={({ key }) => key === "Escape" && session.place(undefined)}
    >
      <span class="floating">Click the road where the {ROAD_LABELS[placing].toLowerCase()} is</span>
    </button>
  );
}

export function GateControls({ session, editor: { stage } }: Props) {
  const { lines, track, gates } = stage.input;
  if (!lines[track].time) return null;
  return (
    <Section title="Timing" id="timing">
      <p class="hint">
        Laps are timed at the start line, and runs from there to a finish line. Drag either on the map.
      </p>
      <div class="gate-controls">
        {GATE_NAMES.map((name) => (
          <Button
            key={name}
            icon={name === "startLine" ? "start" : "finish"}
            label={`Place the ${ROAD_LABELS[name].toLowerCase()}`}
            aria-pressed={session.placing === name}
            onClick={() => session.place(session.placing === name ? undefined : name)}
          />
        ))}
        {(gates?.startLine || gates?.finishLine) && (
          <Button icon="undo" label="Use the file's own gates" onClick={() => session.reroute({ gates: {} })} />
        )}
      </div>
    </Section>
  );
}
