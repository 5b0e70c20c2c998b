// The Alignment view's list and details. Their figures are those of `cornerfit curves`.

import { counted } from "../../errors.js";
import type { Alignment, Curve } from "../../road/curves/types.js";
import type { CurveFormat } from "../download-curves.js";
import { chooseCurve, chosenCurve, stepCurves } from "../model/curves.js";
import type { Editor } from "../model/editor.js";
import { figure, fromStart, placeOn, type Unit, unitsOf } from "../model/units.js";
import type { Session } from "../session.js";
import { Button, Section } from "./controls.js";
import { LongList } from "./long-list.js";
import { Recording } from "./recording.js";

const ROW_HEIGHT = 46;
const DOWNLOADS: [CurveFormat, name: string, purpose: string][] = [
  ["landxml", "LandXML", "For road design programs"],
  ["opendrive", "OpenDRIVE", "A two-lane road for simulators"],
  ["dxf", "DXF", "Lines and arcs for CAD"],
  ["svg", "SVG", "A plan, coloured by class"],
  ["csv", "Curves as CSV", "A row for each curve"],
  ["json", "Curves as JSON", "With every element"],
  ["geojson", "Curves as GeoJSON", "For a map"],
];

interface Props {
  session: Session;
  editor: Editor;
  alignment: Alignment;
}

const intervalOf = ({ radiusLow, radiusHigh }: Curve, { name, size }: Unit): string =>
  `${Math.floor(radiusLow / size)} to ${Math.ceil(radiusHigh / size)} ${name}`;

export function CurveList({ editor, alignment }: Omit<Props, "session">) {
  const { stage, choices } = editor;
  const { short } = unitsOf(stage);
  const contentOf = (curve: Curve, index: number) => (
    <>
      <span class="place">
        <b>{index + 1}</b>
        <span>{fromStart(stage, curve.start.distance)}</span>
      </span>
      <span class="words">
        <span>
          <b>{figure(curve.radius, short)}</b> {curve.direction}, {curve.angleDegrees.toFixed(0)}°
        </span>
        <span class="hint">{intervalOf(curve, short)}</span>
      </span>
      <span class="hint">Class {curve.class}</span>
    </>
  );
  return (
    <LongList
      label="Curves"
      items={alignment.curves}
      height={ROW_HEIGHT}
      whenEmpty="This line has no curves."
      selected={chosenCurve(editor, alignment)}
      choices={choices}
      idOf={({ start }) => `curve-${start.distance}`}
      contentOf={contentOf}
      onChoose={(curve) => chooseCurve(editor, curve)}
      onStep={(count) => stepCurves(editor, alignment, count)}
    />
  );
}

/** `menu` is the id of the popover that they lie in. */
export function CurveDownloads({ session, alignment, menu }: Omit<Props, "editor"> & { menu?: string }) {
  const offered = DOWNLOADS.filter(([format]) => format !== "geojson" || alignment.end.lat !== undefined);
  return (
    <div class="curve-downloads">
      {offered.map(([format, name, purpose]) => (
        <button key={format} type="button" popovertarget={menu} onClick={() => session.downloadCurves(format)}>
          <b>{name}</b> <span class="hint">{purpose}</span>
        </button>
      ))}
    </div>
  );
}

export function FigureTable({ label, rows }: { label: string; rows: [name: string, text: string][] }) {
  return (
    <table class="figures" aria-label={label}>
      <tbody>
        {rows.map(([name, text]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function CurveDetails({ editor, alignment, curve }: Omit<Props, "session"> & { curve: Curve }) {
  const { short } = unitsOf(editor.stage);
  const spiral = (length: number): string => (length > 0 ? figure(length, short) : "none");
  return (
    <>
      <header class="inspector-heading">
        <h2>
          Curve {alignment.curves.indexOf(curve) + 1}{" "}
          <span class="hint">{placeOn(editor.stage, curve.start.distance)}</span>
        </h2>
        <Button icon="previous" label="Previous curve" look="quiet" onClick={() => stepCurves(editor, alignment, -1)} />
        <Button icon="next" label="Next curve" look="quiet" onClick={() => stepCurves(editor, alignment, 1)} />
        <Button icon="close" label="Back to the road" look="quiet" onClick={() => chooseCurve(editor)} />
      </header>
      <div class="section">
        <p class="spoken" aria-live="polite">
          Radius {figure(curve.radius, short)}, {curve.direction}
        </p>
        <FigureTable
          label="The curve"
          rows={[
            ["95% interval", intervalOf(curve, short)],
            ["Angle", `${curve.angleDegrees.toFixed(0)}°`],
            ["Length", figure(curve.length, short)],
            ["Entry spiral", spiral(curve.entrySpiral)],
            ["Exit spiral", spiral(curve.exitSpiral)],
            ["Error (RMSE)", figure(curve.rmse, short, 2)],
            ["Class", curve.class],
          ]}
        />
      </div>
    </>
  );
}

function Summary({ editor, alignment: { curves, elements, curviness, accuracy } }: Omit<Props, "session">) {
  const { short, long } = unitsOf(editor.stage);
  return (
    <>
      <header class="inspector-heading">
        <h2>
          Alignment <span class="hint">{counted(curves.length, "curve")}</span>
        </h2>
      </header>
      <div class="section">
        <p class="hint">Choose a curve on the map, the profile or the list.</p>
        <FigureTable
          label="The road"
          rows={[
            ["Straights, arcs and spirals", String(elements.length)],
            [`Turning per ${long.name}`, `${((curviness * long.size) / 1000).toFixed(0)}°`],
            ["The points' error", figure(accuracy, short, 2)],
          ]}
        />
      </div>
    </>
  );
}

/** The chosen curve, or else the alignment as a whole. */
export function CurveInspector({ session, editor, alignment }: Props) {
  const curve = chosenCurve(editor, alignment);
  return (
    <>
      {curve ? (
        <CurveDetails editor={editor} alignment={alignment} curve={curve} />
      ) : (
        <Summary editor={editor} alignment={alignment} />
      )}
      <Section title="Download the alignment">
        <CurveDownloads session={session} alignment={alignment} />
      </Section>
      {!curve && <Recording session={session} editor={editor} />}
    </>
  );
}
