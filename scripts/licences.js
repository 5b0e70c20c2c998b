// The notices that must travel with other people's code when it is bundled.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The folders of the packages that an esbuild metafile names. */
export const packagesIn = ({ inputs }) =>
  Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);

export function licenceOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // The loader ships no licence text, and comes under that of its compiler.
  const home = name === "@assemblyscript/loader" ? "node_modules/assemblyscript" : folder;
  const file = readdirSync(home).find((each) => /^licen[cs]e/i.test(each));
  const text = file ? readFileSync(join(home, file), "utf8") : `Copyright ${author.name ?? author}\n`;
  return `${name} ${version} (${license})\n\n${text}`;
}
