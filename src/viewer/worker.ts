// Reading, analysing and writing happen here, so that the page stays responsive. It keeps nothing between tasks.

import { type Opened, openRerouted, openSources, readAgain } from "../beamng/stage/open.js";
import { prepareStage } from "../beamng/stage/prepare.js";
import type { Rerouting, StageOptions } from "../beamng/stage/stage.js";
import { CornerfitError, within } from "../errors.js";
import { curveMapIn } from "../formats/curve-map.js";
import { isPacked, startsLikeMap } from "../formats/detect-format.js";
import { checkFileSize } from "../formats/limits.js";
import { read } from "../formats/read-tracks.js";
import { type NamedBytes, sourcesIn } from "../formats/stage-files.js";
import { unpack } from "../formats/unpack.js";
import type { Phrase } from "../messages/phrase.js";
import { loadStyle } from "../notes/style.js";
import { measureCurves } from "../road/curves/measure.js";
import type { Alignment } from "../road/curves/types.js";
import type { RoadModel } from "../road/model.js";
import { Road } from "../road/road.js";
import { type DownloadFormat, downloadOf } from "./download.js";
import { type CurveFormat, curveDownloadOf } from "./download-curves.js";
import { embeddedSources } from "./embedded.js";
import type { Attempt } from "./model/reading.js";
import { failureOf, receivedInput, receivedStage, type SentInput, type SentStage, sentStage } from "./sent.js";

async function bytesOf(file: File): Promise<NamedBytes> {
  const { name, size } = file;
  within(name, () => checkFileSize(size));
  const buffer = await file.arrayBuffer().catch((cause) => {
    throw new CornerfitError("file-access", `${name}: cannot be read.`, { cause });
  });
  return { name, bytes: new Uint8Array(buffer) };
}

const sent = (opened: Opened) => ({ ...opened, stage: sentStage(opened.stage) });

/** What is wrong with a file that is no map is said when it is opened as a stage. */
function mapContent(bytes: Uint8Array): Uint8Array | undefined {
  try {
    const content = isPacked(bytes) ? unpack(bytes) : bytes;
    return startsLikeMap(content) ? content : undefined;
  } catch {
    return undefined;
  }
}

const TASKS = {
  openNetwork: async (file: File, reading: Attempt["reading"]) => {
    const content = mapContent((await bytesOf(file)).bytes);
    return content && read(content, { ...reading, name: file.name, join: "roads" }, "track", curveMapIn);
  },
  openEmbedded: (json: string) => sent(openSources(embeddedSources(json))),
  openFiles: async ({ files, reading, isAgain }: Attempt, input: SentInput | undefined, first: StageOptions) => {
    const open = input && receivedInput(input);
    const options = open?.options ?? { ...first, style: loadStyle(first.style) };
    const sources = sourcesIn(await Promise.all(files.map(bytesOf)), options, reading);
    return sent(openSources(isAgain && open ? readAgain(sources, open) : sources, open));
  },
  reroute: (input: SentInput, changes: Rerouting) => sent(openRerouted(receivedInput(input), changes)),
  reword: (input: SentInput) => sent({ stage: prepareStage(receivedInput(input)), novelty: "wording" }),
  align: (road: RoadModel) => measureCurves(new Road(road)),
  downloadCurves: (road: RoadModel, alignment: Alignment, format: CurveFormat) =>
    curveDownloadOf(new Road(road), alignment, format),
  download: (stage: SentStage, format: DownloadFormat) => downloadOf(receivedStage(stage), format),
};

export type Tasks = typeof TASKS;

export interface TaskRequest {
  task: keyof Tasks;
  values: unknown[];
}

export type TaskReply = { result: unknown } | { failure: Phrase };

addEventListener("message", async ({ data: { task, values }, ports: [port] }: MessageEvent<TaskRequest>) => {
  try {
    const result = await (TASKS[task] as (...values: unknown[]) => unknown)(...values);
    port.postMessage({ result } satisfies TaskReply);
  } catch (error) {
    if (!(error instanceof CornerfitError)) console.error(error);
    port.postMessage({ failure: failureOf(error) } satisfies TaskReply);
  }
});
