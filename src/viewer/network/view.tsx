// A network: a map of its curves by class, and a list of them to sort and filter.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { wrapLongitude } from "../../driveline/projection.js";
import { counted } from "../../errors.js";
import { CLASS_LOOKS } from "../../formats/class-looks.js";
import { RADIUS as EARTH_RADIUS, fromWebMercator } from "../../formats/web-mercator.js";
import { CURVE_CLASSES } from "../../geometry/curves.js";
import { type Camera, roundLength } from "../map/camera.js";
import { Button, Select } from "../panels/controls.js";
import { FigureTable } from "../panels/curves.js";
import { LongList } from "../panels/long-list.js";
import { NetworkCanvas } from "./canvas.js";
import { type ListedCurve, type NetworkModel, ORDERS } from "./model.js";

const ROW_HEIGHT = 46;
const ZOOM_STEP = 2;
const PAN_PIXELS = 80;
const LONGEST_BAR = 120;
const ANGLES = [0, 15, 30, 60, 90, 135];

const KEYS: Record<string, (map: NetworkCanvas) => void> = {
  "+": (map) => map.zoom(ZOOM_STEP),
  "=": (map) => map.zoom(ZOOM_STEP),
  "-": (map) => map.zoom(1 / ZOOM_STEP),
  ArrowLeft: (map) => map.pan(PAN_PIXELS, 0),
  ArrowRight: (map) => map.pan(-PAN_PIXELS, 0),
  ArrowUp: (map) => map.pan(0, PAN_PIXELS),
  ArrowDown: (map) => map.pan(0, -PAN_PIXELS),
};

const metres = (length: number): string => `${Math.round(length).toLocaleString("en")} m`;

function Swatch({ name }: { name: ListedCurve["class"] }) {
  return <span class="swatch" style={{ background: CLASS_LOOKS[name].colour }} />;
}

function Filters({ model }: { model: NetworkModel }) {
  const { filter, highways } = model;
  return (
    <div class="network-filters">
      <input
        type="text"
        aria-label="Find a road"
        placeholder="Find a road by its name, number or id"
        value={filter.text}
        onInput={({ currentTarget }) => model.narrow({ text: currentTarget.value })}
      />
      <Select
        label="Sort by"
        value={model.order}
        options={(Object.keys(ORDERS) as (keyof typeof ORDERS)[]).map((order) => [order, order])}
        onChoose={(order) => model.sortBy(order)}
      />
      <Select
        label="Kind of road"
        value={filter.highway}
        options={[[undefined, "any"], ...highways.map((kind) => [kind, kind] as const)]}
        onChoose={(highway) => model.narrow({ highway })}
      />
      <Select
        label="Angle"
        value={filter.leastAngle}
        options={ANGLES.map((angle) => [angle, angle > 0 ? `${angle}° or more` : "any"])}
        onChoose={(leastAngle) => model.narrow({ leastAngle })}
      />
      <fieldset aria-label="Classes, by radius">
        {CURVE_CLASSES.map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={filter.classes.includes(name)}
              onChange={() =>
                model.narrow({
                  classes: CURVE_CLASSES.filter((each) => filter.classes.includes(each) !== (each === name)),
                })
              }
            />
            <Swatch name={name} />
            <b>{name}</b> {CLASS_LOOKS[name].radii} m
          </label>
        ))}
      </fieldset>
      <p class="hint" role="status">
        {model.listed.length.toLocaleString("en")} of {counted(model.curves.length, "curve")}
      </p>
    </div>
  );
}

function rowOf(curve: ListedCurve) {
  return (
    <>
      <Swatch name={curve.class} />
      <span class="words">
        <span class="call">{curve.way.track}</span>
        <span class="hint">
          {metres(curve.radius)} {curve.direction}, {curve.angleDegrees.toFixed(0)}°, class {curve.class}
        </span>
      </span>
      {curve.speedDrop > 0 && <span class="hint">−{curve.speedDrop} km/h</span>}
    </>
  );
}

function Details({ model, curve }: { model: NetworkModel; curve: ListedCurve }) {
  const { way, shape } = curve;
  const middle = 2 * (shape.points.length >> 2);
  const { x, y } = fromWebMercator({ x: [shape.points[middle]], y: [shape.points[middle + 1]] });
  const speed = (value: number | null): string | null => (value === null ? null : `${value} km/h`);
  const rows: [string, string | null | false][] = [
    ["Way", way.id],
    ["Road", [way.ref, way.highway, way.surface, way.oneway && "one-way"].filter(Boolean).join(", ")],
    ["Radius", `${metres(curve.radius)} (${curve.radiusLow} to ${curve.radiusHigh})`],
    ["Turn", `${curve.angleDegrees.toFixed(0)}° ${curve.direction} in ${metres(curve.length)}`],
    ["Straight before, after", `${metres(curve.straightBefore)}, ${metres(curve.straightAfter)}`],
    ["Speed limit", speed(way.maxspeed)],
    ["Comfortable speed", speed(curve.comfortSpeed)],
    ["Speed drop, forward", speed(curve.speedDropForward)],
    ["Speed drop, backward", speed(curve.speedDropBackward)],
    ["Place", model.isOnEarth && `${y[0].toFixed(5)}, ${wrapLongitude(x[0]).toFixed(5)}`],
  ];
  return (
    <aside class="network-details floating" aria-label="Details">
      <header>
        <h2>{way.track}</h2>
        <Button icon="close" label="Close" look="quiet" onClick={() => model.choose(undefined)} />
      </header>
      <FigureTable label="The curve" rows={rows.filter((row): row is [string, string] => Boolean(row[1]))} />
    </aside>
  );
}

function showScale(bar: HTMLElement, { y, scale }: Camera, isOnEarth: boolean): void {
  const pixelsAMetre = scale * (isOnEarth ? Math.cosh(y / EARTH_RADIUS) : 1);
  const length = roundLength(LONGEST_BAR / pixelsAMetre);
  bar.style.width = `${length * pixelsAMetre}px`;
  bar.textContent = length < 1000 ? `${length} m` : `${length / 1000} km`;
}

export function NetworkTitle({ model }: { model: NetworkModel }) {
  return (
    <div class="title">
      <h1>
        <span>{model.name}</span>
      </h1>
      <span class="hint">
        {counted(model.roads.length, "road")}, {Math.round(model.length / 1000).toLocaleString("en")} km
      </span>
    </div>
  );
}

export function NetworkView({ model }: { model: NetworkModel }) {
  const [canvas, bar] = [useRef<HTMLCanvasElement>(null), useRef<HTMLDivElement>(null)];
  const [map, setMap] = useState<NetworkCanvas>();
  useLayoutEffect(() => {
    const onMove = (camera: Camera): void => showScale(bar.current as HTMLElement, camera, model.isOnEarth);
    const made = new NetworkCanvas(canvas.current as HTMLCanvasElement, model, onMove);
    setMap(made);
    return () => made.stop();
  }, [model]);
  useLayoutEffect(() => map?.refresh());

  const goTo = (curve?: ListedCurve): void => {
    model.choose(curve);
    if (curve) map?.show(curve.shape);
  };
  const onListKey = (event: KeyboardEvent): void => {
    const count = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!count || !(event.target as Element).closest(".note-list")) return;
    event.preventDefault();
    goTo(model.stepFrom(count));
  };
  const onMapKey = (event: KeyboardEvent): void => {
    if (!map || !Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    KEYS[event.key](map);
  };
  return (
    <main class="network" onKeyDown={onListKey}>
      <div class="network-list">
        <Filters model={model} />
        <LongList<ListedCurve>
          key={JSON.stringify([model.order, model.filter])}
          label="Curves"
          items={model.listed}
          height={ROW_HEIGHT}
          whenEmpty="No curve passes these filters."
          selected={model.chosen}
          choices={model.choices}
          idOf={({ number }) => `curve-${number}`}
          contentOf={rowOf}
          onChoose={goTo}
          onStep={(count) => goTo(model.stepFrom(count))}
        />
      </div>
      <div class="network-map">
        <canvas ref={canvas} tabIndex={0} aria-label="Map: arrows pan, plus and minus zoom" onKeyDown={onMapKey} />
        <div class="zoom floating">
          <Button icon="plus" label="Zoom in" look="quiet" onClick={() => map?.zoom(ZOOM_STEP)} />
          <Button icon="minus" label="Zoom out" look="quiet" onClick={() => map?.zoom(1 / ZOOM_STEP)} />
          <Button icon="fit" label="Show all" look="quiet" onClick={() => map?.showAll()} />
        </div>
        <div ref={bar} class="scale-bar" />
        {model.chosen && <Details model={model} curve={model.chosen} />}
      </div>
    </main>
  );
}

export function networkCaveat({ curves }: NetworkModel): string {
  const isFromOsm = curves.some(({ way }) => way.id?.startsWith("way/"));
  const credit = isFromOsm ? " © OpenStreetMap contributors, under the Open Database License." : "";
  return `Radii are measured from a map, and speeds are a model's. Neither is advice on how fast to drive.${credit}`;
}
