import { useRef } from "preact/hooks";
import { pickedMission } from "../folders.js";
import type { Session } from "../session.js";
import { Button, FilePicker } from "./controls.js";

/** The text of examples/example-stage.csv, which the build puts here. */
declare const EXAMPLE_STAGE: string;

const USES = [
  ["Write pacenotes", "Each corner is measured and graded. Correct the calls, print a book, or export them for a sim."],
  ["Hear them", "Rehearse the stage, or let a phone call each corner as you come to it."],
  ["Time laps and runs", "Open a log with laps, or several of one road, and see where the time went."],
  ["Measure curves", "Find the radius of every curve of a road or a network, and export it for CAD."],
];

export function StartScreen({ session }: { session: Session }) {
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const tryExample = (): void => session.openFiles([new File([EXAMPLE_STAGE], "example-stage.csv")]);
  return (
    <main class="start-screen">
      <h1>From a driven line to corners and pacenotes</h1>
      <div class="drop-zone">
        <p>
          <b>Drop a file here</b>
        </p>
        <p class="hint">
          A GPS log or a route (GPX, KML, TCX, FIT, NMEA, VBO, GeoJSON, CSV), a sim's line, a road network or a saved
          notebook
        </p>
        <FilePicker picker={files} onPick={(picked) => session.openFiles(picked)} />
        <FilePicker picker={folder} picksFolder onPick={(picked) => session.openFiles(pickedMission(picked))} />
        <div class="choices">
          <Button icon="open" label="Choose a file" look="primary" onClick={() => files.current?.click()} />
          <Button icon="play" label="Try the example" onClick={tryExample} />
        </div>
        <button type="button" class="link" onClick={() => folder.current?.click()}>
          Choose a BeamNG mission folder
        </button>
      </div>
      <p class="hint">Everything happens in this browser. Your files and your position never leave the device.</p>
      <dl>
        {USES.map(([use, how]) => (
          <div key={use}>
            <dt>{use}</dt>
            <dd>{how}</dd>
          </div>
        ))}
      </dl>
    </main>
  );
}
