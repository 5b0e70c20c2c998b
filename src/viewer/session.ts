import { contestOf } from "../analysis/pass-contest.js";
import type { Opened } from "../beamng/stage/open.js";
import type { Rerouting, StageOptions } from "../beamng/stage/stage.js";
import { type CallTiming, DEFAULT_TIMING } from "../codriver/options.js";
import type { TimingLine } from "../driveline/driveline.js";
import { counted } from "../errors.js";
import type { CurveMap } from "../formats/curve-map.js";
import type { Phrase } from "../messages/phrase.js";
import { loadStyle, STYLE_NAMES } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import type { Gates } from "../passes/gates.js";
import type { Alignment } from "../road/curves/types.js";
import { modelOf } from "../road/road.js";
import { middleOf } from "../road/stretch.js";
import { inBackground } from "./background.js";
import type { Download, DownloadFormat } from "./download.js";
import type { CurveFormat } from "./download-curves.js";
import { frameClock } from "./frames.js";
import type { Viewpoint } from "./map/stage-map.js";
import { chooseAt, stepCurves } from "./model/curves.js";
import { Editor } from "./model/editor.js";
import { Following } from "./model/following.js";
import type { Overlays } from "./model/overlays.js";
import { firstChosen, toggled } from "./model/passes.js";
import { Player } from "./model/player.js";
import { type Attempt, namesReading, onPage, type Reading } from "./model/reading.js";
import { NetworkModel } from "./network/model.js";
import { failureOf, receivedStage, type SentStage, sentInput, sentStage } from "./sent.js";
import { DeviceVoice } from "./speech.js";

const BLOB_KEPT_MS = 60_000;

export interface Message {
  text: string;
  isError: boolean;
  details?: string[];
  /** Files that may open with other options. */
  refused?: Attempt;
  offersMerge?: boolean;
}

export const isSameStyle = (a: Style, b: Style): boolean => JSON.stringify(a) === JSON.stringify(b);

function save({ name, content }: Download): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_KEPT_MS);
}

function messageOfDownload({ name, remarks = [] }: Download, style: Style): Message | undefined {
  if (remarks.length === 0) return undefined;
  const details = remarks.map((remark) => onPage(remark, style));
  return { text: `${name} is saved. The game will call some notes differently:`, isError: false, details };
}

/** The page's state: the open stage, its playback, and the work that is under way. */
export class Session {
  editor: Editor | undefined;
  /** It is open in place of a stage. */
  network: NetworkModel | undefined;
  player: Player | undefined;
  following: Following | undefined;
  timing = DEFAULT_TIMING;
  message: Message | undefined;
  /** What the open road was read from, unless it came with the page. */
  opened: Attempt | undefined;
  /** The built-in styles, and those that were opened. */
  readonly styles = STYLE_NAMES.map((name) => loadStyle(name));
  /** The panels start afresh for each file that is opened. For another road of it, the tab and the controls stay. */
  openings = 0;
  roads = 0;
  /** The gate that the next click on the map places, and the one whose moving made this road. */
  placing: keyof Gates | undefined;
  movedGate: keyof Gates | undefined;
  /** Where the last road's map was left, which stays so when a gate moves. */
  viewpoint: Viewpoint | undefined;
  overlays: Overlays = { chosen: new Map() };
  /** It stays on from road to road. */
  showsAlignment = false;
  /** How the first stage is worded, on a page that came without one. */
  firstWording: StageOptions = { style: loadStyle() };
  onChange = (): void => {};

  #queue = Promise.resolve();
  #waiting = 0;

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** While this is there, the panels list and choose its curves. Playback goes back to the notes. */
  get alignment(): Alignment | undefined {
    return this.player ? undefined : this.overlays.alignment;
  }

  openEmbedded(json: string): void {
    this.#inTurn(async () => this.#show(await inBackground("openEmbedded", json)));
  }

  openFiles(given: File[] | Promise<File[]>, reading?: Reading, isAgain = false): void {
    let attempt: Attempt | undefined;
    this.#inTurn(
      async () => {
        attempt = { files: await given, reading: reading ?? {}, isAgain };
        if (attempt.files.length === 0) return;
        const map =
          attempt.files.length === 1 && (await inBackground("openNetwork", attempt.files[0], attempt.reading));
        if (map) return this.showNetwork(map);
        const open = this.editor && sentInput(this.editor.stage.input);
        await this.#show(await inBackground("openFiles", attempt, open, this.firstWording), attempt);
      },
      (failure) => (reading || namesReading(failure) ? attempt : undefined),
    );
  }

  showNetwork(map: CurveMap): void {
    if (!this.#mayLeave()) return;
    this.stop();
    [this.editor, this.network] = [undefined, new NetworkModel(map)];
    this.network.onChange = () => this.onChange();
    this.openings++;
    if (map.failures > 0) this.tell(`${counted(map.failures, "road")} could not be measured.`);
  }

  #mayLeave(): boolean {
    return !this.editor?.hasUnsavedEdits || confirm("Your edits to this stage are not saved. Leave it anyway?");
  }

  /** Opens another road of the same file, or sets its notebook aside. Edits do not carry over. */
  reroute(changes: Rerouting, movedGate?: keyof Gates): void {
    this.movedGate = movedGate;
    this.#inTurn(async () => {
      if (this.editor) await this.#show(await inBackground("reroute", sentInput(this.editor.stage.input), changes));
    });
  }

  reanalyse(changes: Partial<StageOptions>): void {
    this.#inTurn(async () => {
      if (!this.editor) return;
      const { input } = this.editor.stage;
      await this.#show(
        await inBackground("reword", sentInput({ ...input, options: { ...input.options, ...changes } })),
      );
    });
  }

  /** A call that is being typed counts once its box is left, and before anything is saved or printed. */
  keepTyping(editor = this.editor): void {
    if (editor?.draft) this.tell(editor.keepDraft());
  }

  download(format: DownloadFormat): void {
    this.keepTyping();
    this.#inTurn(async () => {
      const { editor } = this;
      if (!editor) return;
      const { stage, notes } = editor;
      const download = await inBackground("download", sentStage({ ...stage, ...notes }), format);
      save(download);
      if (download.isWhole) editor.markSaved(notes);
      this.message = messageOfDownload(download, stage.style);
    });
  }

  downloadCurves(format: CurveFormat): void {
    this.#inTurn(async () => {
      const { editor, overlays } = this;
      if (!editor || !overlays.alignment) return;
      const download = await inBackground("downloadCurves", modelOf(editor.stage.road), overlays.alignment, format);
      const { name, system } = download;
      save(download);
      if (system) this.message = { text: `${name} is saved. Its coordinates are ${system}.`, isError: false };
    });
  }

  showAlignment(isShown: boolean): void {
    this.showsAlignment = isShown;
    this.#inTurn(() => this.#align());
  }

  /** Plots a pass of a merged road, or stops plotting it. */
  plot(pass: number): void {
    const chosen = toggled(this.overlays.chosen, pass);
    this.overlays = { ...this.overlays, chosen, contest: contestOf(this.editor?.stage.passes ?? [], chosen.keys()) };
    this.onChange();
  }

  showContest(isShown: boolean): void {
    this.overlays = { ...this.overlays, hidesContest: !isShown };
    this.onChange();
  }

  place(gate: keyof Gates | undefined): void {
    this.placing = gate;
    this.onChange();
  }

  /** Whoever places a gate wants times, which only a merged road has. */
  moveGate(name: keyof Gates, line: TimingLine, isNew = false): void {
    const { gates, merge = isNew ? "laps" : undefined } = this.editor?.stage.input ?? {};
    this.placing = undefined;
    this.reroute({ merge, gates: { ...gates, [name]: line } }, name);
  }

  add(): void {
    this.tell(
      this.editor?.add(this.player?.distance) ? undefined : "There is no room for another note after this one.",
    );
  }

  /** In playback the selection steps on from the marker. */
  step(count: number): void {
    const { editor, alignment } = this;
    if (editor && alignment) stepCurves(editor, alignment, count);
    else (this.player ?? editor)?.step(count);
  }

  merge(): void {
    this.tell(this.editor?.merge((question) => confirm(question)));
  }

  play(): void {
    this.player = this.editor && new Player(this.editor, frameClock, new DeviceVoice(), this.timing);
    this.onChange();
  }

  /** Calls the notes to the device's own position. */
  follow(): void {
    const { editor } = this;
    this.stop();
    if (editor?.stage.road.at(0).lat === undefined) {
      this.tell("This line has no place on Earth, so the page cannot follow you along it. Open a GPS log or a route.");
      return;
    }
    this.following = new Following(editor, new DeviceVoice(), this.timing);
    this.following.greet();
    this.tell(undefined);
  }

  retime(timing: Required<CallTiming>): void {
    this.timing = timing;
    (this.player ?? this.following)?.speaker.retime(timing);
    this.onChange();
  }

  stop(): void {
    this.player?.pause();
    this.following?.speaker.hush();
    this.player = this.following = undefined;
    this.onChange();
  }

  /** Shows why something was not done, or takes the message away. */
  tell(text: string | undefined, refused?: Attempt): void {
    this.message = text === undefined ? undefined : { text, isError: true, refused };
    this.onChange();
  }

  /** One at a time, so that each task starts from what the last one left. A failure changes nothing. */
  #inTurn(work: () => Promise<void>, refusedBy?: (failure: Phrase) => Attempt | undefined): void {
    this.#waiting++;
    this.tell(undefined);
    this.#queue = this.#queue
      .then(work)
      .catch((error) => {
        const failure = failureOf(error);
        this.tell(onPage(failure, this.editor?.stage.style), refusedBy?.(failure));
      })
      .finally(() => {
        this.#waiting--;
        this.onChange();
      });
  }

  async #align(): Promise<void> {
    const road = this.showsAlignment ? this.editor?.stage.road : undefined;
    const alignment = road && (await inBackground("align", modelOf(road)));
    this.overlays = { ...this.overlays, alignment };
    // The choice passes from a note to the curve in its place, and back.
    const { editor, player } = this;
    const place = editor?.selected ? middleOf(editor.selected) : editor?.spot;
    if (editor && !player && place !== undefined) chooseAt(editor, alignment, place, 0);
  }

  async #show(
    { stage: sent, novelty, remark, offersMerge }: Omit<Opened, "stage"> & { stage: SentStage },
    opened = this.opened,
  ): Promise<void> {
    const stage = receivedStage(sent);
    const chosen = stage.input.options.style;
    if (!this.styles.some((style) => isSameStyle(style, chosen))) this.styles.push(chosen);
    if (novelty === "wording") this.editor?.restage(stage);
    else if (this.#mayLeave()) {
      this.stop();
      this.network = undefined;
      this.editor = new Editor(stage);
      this.editor.onChange = () => {
        this.player?.catchUp();
        this.following?.speaker.catchUp();
        this.onChange();
      };
      if (opened !== this.opened) {
        this.openings++;
        this.movedGate = undefined;
      }
      if (novelty === "road") this.opened = opened;
      if (remark) this.message = { text: remark, isError: false, offersMerge };
      const plotted = firstChosen(stage.passes, stage.input.compared);
      const { hidesContest } = this.overlays;
      this.overlays = { chosen: plotted, contest: contestOf(stage.passes, plotted.keys()), hidesContest };
      this.placing = undefined;
      this.roads++;
      this.onChange();
      await this.#align();
    }
  }
}
