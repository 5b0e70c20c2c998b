import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ProfilePlot } from "../map/profile-plot.js";
import { chosenStretches } from "../model/curves.js";
import type { Editor } from "../model/editor.js";
import type { Overlays } from "../model/overlays.js";
import type { Player } from "../model/player.js";
import { Button } from "./controls.js";

export function ProfilePanel({ editor, overlays, player }: { editor: Editor; overlays: Overlays; player?: Player }) {
  const host = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<ProfilePlot>();
  const { rows, selected, spot, choices } = editor;

  useLayoutEffect(() => {
    const made = new ProfilePlot(host.current as HTMLElement, editor, overlays);
    setPlot(made);
    return () => made.dispose();
  }, [editor, editor.stage.style.units]);
  useLayoutEffect(() => plot?.overlay(overlays), [plot, overlays]);
  useLayoutEffect(() => plot?.repaint(), [rows, selected, spot]);
  useLayoutEffect(() => {
    const chosen = selected ?? chosenStretches(editor, overlays.alignment)[0];
    if (chosen) plot?.show(chosen);
  }, [choices]);
  useLayoutEffect(() => player?.follow((distance) => plot?.drive(distance)), [plot, player]);

  return (
    <>
      <div ref={host} class="plots" role="img" aria-label="Curvature and height against distance" />
      <Button icon="fit" label="Show the whole profile" look="quiet" onClick={() => plot?.showAll()} />
    </>
  );
}
