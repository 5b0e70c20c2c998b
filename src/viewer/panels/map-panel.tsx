import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Stretch } from "../../road/stretch.js";
import { markText } from "../map/camera.js";
import { CornerView } from "../map/corner-view.js";
import { pointerIn } from "../map/gestures.js";
import { gridStep } from "../map/paint-road.js";
import { StageMap } from "../map/stage-map.js";
import { chosenStretches } from "../model/curves.js";
import type { Editor } from "../model/editor.js";
import type { Overlays } from "../model/overlays.js";
import type { Player } from "../model/player.js";
import { type Units, unitsOf } from "../model/units.js";
import { arcLabelsOf } from "../model/wording.js";
import type { Session } from "../session.js";
import { AlignmentToggle } from "./alignment-toggle.js";
import { ContestKey } from "./contest.js";
import { Button, Segments } from "./controls.js";
import { GateLayer } from "./gates.js";

const ZOOM_STEP = 1.8;
const KEY_PAN = 80;
const NUDGES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
/** Without Shift, up and down step through the notes, as they do everywhere else. */
const MAP_KEYS: Record<string, (map: StageMap) => void> = {
  ArrowLeft: (map) => map.pan(KEY_PAN, 0),
  ArrowRight: (map) => map.pan(-KEY_PAN, 0),
  "Shift ArrowUp": (map) => map.pan(0, KEY_PAN),
  "Shift ArrowDown": (map) => map.pan(0, -KEY_PAN),
  "+": (map) => map.zoom(ZOOM_STEP),
  "=": (map) => map.zoom(ZOOM_STEP),
  "-": (map) => map.zoom(1 / ZOOM_STEP),
  "0": (map) => map.showAll(),
};

function Handle({ map, editor, edge }: { map: StageMap; editor: Editor; edge: keyof Stretch }) {
  const range = editor.rangeOf(edge);
  if (!range || !editor.selected) return null;
  const distance = editor.selected[edge];
  const { x, y } = map.camera.toScreen(map.path.road.at(distance));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in NUDGES)) return;
    event.preventDefault();
    editor.dragEdge(edge, distance + NUDGES[event.key] * editor.stage.road.step * (event.shiftKey ? 5 : 1));
  };
  return (
    <div
      id={`${edge}-handle`}
      class="handle"
      style={{ transform: `translate(${x}px, ${y}px)` }}
      role="slider"
      tabIndex={0}
      title={`Drag the ${edge} along the road`}
      aria-label={`Corner ${edge}`}
      aria-valuemin={Math.round(range.start)}
      aria-valuemax={Math.round(range.end)}
      aria-valuenow={Math.round(distance)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={(event) => {
        const { currentTarget: handle, pointerId } = event;
        if (handle.hasPointerCapture(pointerId)) map.dragEdge(edge, pointerIn(handle.parentElement ?? handle, event));
      }}
      onLostPointerCapture={() => editor.endDrag()}
      onKeyDown={onKeyDown}
      onKeyUp={() => editor.endDrag()}
      onBlur={() => editor.endDrag()}
    >
      {edge === "start" ? "S" : "E"}
    </div>
  );
}

function ScaleBar({ map: { camera }, units }: { map: StageMap; units: Units }) {
  const metres = gridStep(camera, units);
  return (
    <div class="scale-bar" style={{ width: `${metres * camera.scale}px` }}>
      {markText(metres, metres < units.long.size ? units.short : units.long)}
    </div>
  );
}

interface FlatMapProps {
  session: Session;
  editor: Editor;
  player?: Player;
  overlays: Overlays;
  hidden: boolean;
}

function FlatMap({ session, editor, player, overlays, hidden }: FlatMapProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [map, setMap] = useState<StageMap>();
  const [, setPaints] = useState(0);
  const { rows, selected, spot, choices } = editor;

  useLayoutEffect(() => {
    const made = new StageMap(canvas.current as HTMLCanvasElement, editor, () => setPaints((count) => count + 1));
    if (session.movedGate && session.viewpoint) made.lookFrom(session.viewpoint);
    setMap(made);
    return () => {
      session.viewpoint = made.viewpoint;
      made.dispose();
    };
  }, [editor]);
  useLayoutEffect(() => map?.overlay(overlays), [map, overlays]);
  useLayoutEffect(() => map?.repaint(), [map, rows, selected, spot]);
  useLayoutEffect(() => {
    const chosen = selected ?? chosenStretches(editor, overlays.alignment)[0];
    if (chosen && !player) map?.show(chosen);
  }, [choices]);
  useLayoutEffect(() => player?.follow((distance) => map?.drive(distance)), [map, player]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const action = (event.shiftKey && MAP_KEYS[`Shift ${event.key}`]) || MAP_KEYS[event.key];
    if (!map || !action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(map);
  };

  return (
    <div class={hidden ? "flat-map covered" : "flat-map"}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="Map: Shift and arrows pan, plus and minus zoom"
        onKeyDown={onKeyDown}
      />
      {map &&
        !player &&
        (["start", "end"] as const).map((edge) => <Handle key={edge} map={map} editor={editor} edge={edge} />)}
      {map && !player && <GateLayer session={session} editor={editor} map={map} />}
      {map && <ScaleBar map={map} units={unitsOf(editor.stage)} />}
      <div class="zoom floating">
        <Button icon="plus" label="Zoom in" look="quiet" onClick={() => map?.zoom(ZOOM_STEP)} />
        <Button icon="minus" label="Zoom out" look="quiet" onClick={() => map?.zoom(1 / ZOOM_STEP)} />
        {!player && <Button icon="fit" label="Show the whole stage" look="quiet" onClick={() => map?.showAll()} />}
      </div>
    </div>
  );
}

/** They stand at the view's edge in their circles' colours, where they can cover neither each other nor the corner. */
function ArcLabels({ editor }: { editor: Editor }) {
  return arcLabelsOf(editor).map((text, i) => (
    <p key={i} class={`arc-label ${i === 0 ? "accent" : "second"}`}>
      {text}
    </p>
  ));
}

function SolidView({ editor }: { editor: Editor }) {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<CornerView | "unavailable">();
  useLayoutEffect(() => {
    const opened = CornerView.open(host.current as HTMLElement, editor);
    setView(opened ?? "unavailable");
    return () => opened?.dispose();
  }, [editor]);
  useLayoutEffect(() => (view === "unavailable" ? undefined : view?.update()), [view, editor.rows, editor.selected]);
  const hint = editor.selected ? "Drag to turn, scroll to zoom" : "Choose a note to see it in 3D";
  return (
    <>
      <div ref={host} class="solid-view" role="img" aria-label="The selected corner in 3D" />
      <ArcLabels editor={editor} />
      <p class="solid-hint">
        {view === "unavailable" ? "The 3D view needs WebGL, which is off in this browser." : hint}
      </p>
    </>
  );
}

export function MapPanel({ session, editor }: { session: Session; editor: Editor }) {
  const { player, overlays } = session;
  const [wantsSolid, setWantsSolid] = useState(false);
  const isSolid = wantsSolid && !player;
  const choose = (solid: boolean): void => {
    if (solid && !editor.selected) editor.step(1);
    setWantsSolid(solid);
  };
  return (
    <>
      <FlatMap session={session} editor={editor} player={player} overlays={overlays} hidden={isSolid} />
      {!player && !isSolid && <AlignmentToggle session={session} />}
      {!player && !isSolid && <ContestKey session={session} editor={editor} />}
      {isSolid && <SolidView editor={editor} />}
      {!player && (
        <div class="view-choice floating">
          <Segments
            label="View"
            value={isSolid}
            options={[
              [false, "Map"],
              [true, "3D"],
            ]}
            onChoose={choose}
          />
        </div>
      )}
    </>
  );
}
