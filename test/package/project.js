import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

// `npm run` points the environment at this checkout and its compilers, which a user's shell knows nothing of.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_)|GIT_)/.test(name)));
delete env.npm_config_local_prefix;

/** Runs a program and returns what it printed; throws if it fails. */
export function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** A git repository of the working tree as it stands, uncommitted changes included. */
export function snapshotRepository(folder) {
  const files = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    copyFileSync(join(ROOT, file), join(folder, file));
  }
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((s) => ["-c", s]);
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", "--all");
  run(folder, "git", ...settings, "commit", "--quiet", "--no-verify", "--message=Snapshot");
  return folder;
}

/** An empty project into which `npm install ...args` has run. */
export function installInto(folder, ...args) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "user", private: true, type: "module" }));
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args);
  return folder;
}
