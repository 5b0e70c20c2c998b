import type { Readable } from "node:stream";

/** Node's readline would hold a stream without line ends whole. */
const LONGEST_LINE = 1 << 16;

/** The lines of a stream as they arrive. One that is too long is cut short. */
export async function* linesOf(stream: Readable): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of stream) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n?|\n/);
    rest = lines.pop()?.slice(0, LONGEST_LINE) ?? "";
    yield* lines;
  }
  yield rest;
}
