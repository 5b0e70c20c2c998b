import { describe, expect, it } from "vitest";
import { rowBlocks } from "../../build/src/batch/input/csv-blocks.js";
import { detectLayout } from "../../build/src/formats/table/layout.js";

const HEADER = "track_id,x,y,remark\n";
const ROW = `a,1,2,${"-".repeat(993)}\n`;
const layout = detectLayout(HEADER + ROW);

async function blocksOf(text) {
  const file = Buffer.from(text);
  let position = 0;
  const read = async (room) => {
    const count = file.copy(room, 0, position);
    position += count;
    return count;
  };
  const blocks = [];
  for await (const { bytes, ...block } of rowBlocks(read, layout, 10, file.length)) {
    expect(bytes.equals(file.subarray(block.offset, block.offset + bytes.length))).toBe(true);
    blocks.push({ ...block, size: bytes.length, hasQuote: bytes.includes('"') });
  }
  return blocks;
}

describe("the blocks of a long table", () => {
  it("hold each row once, and grow except where a quote might lose one", async () => {
    const blocks = await blocksOf(HEADER + ROW.repeat(20_500) + ROW.replace("---", '"-"') + ROW.repeat(9499));
    let [offset, line] = [HEADER.length, 2];
    for (const block of blocks) {
      expect(block).toMatchObject({ offset, first: line, last: line + block.size / ROW.length - 1 });
      [offset, line] = [offset + block.size, block.last + 1];
    }
    expect(line).toBe(30_002);
    expect(Math.max(...blocks.map(({ size }) => size))).toBeGreaterThan(2e6);
    expect(blocks.find(({ hasQuote }) => hasQuote).size).toBeLessThanOrEqual(1e6);
  });

  it("refuse a row that is too long, however large they have grown", async () => {
    const text = `${HEADER}${ROW.repeat(20_500)}${"-".repeat(1_000_001)}\n${ROW.repeat(5000)}`;
    await expect(blocksOf(text)).rejects.toThrow(/^line 20502: a row may hold 1 MB/);
  });
});
