/** Projects outside this repository, with the packed tarball installed as a user would. */

import { execFile } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { test as base } from "@playwright/test";
import { root } from "../../../web/tools/shell.js";

export { expect } from "@playwright/test";

const QUIETLY = ["--no-audit", "--no-fund", "--prefer-offline"];

/** Returns what a command prints. Rejects if it fails, or does not exit by itself in time. */
export async function run(cwd, [command, ...args], { env, timeout = 120_000 } = {}) {
  // An enclosing `npm test` would otherwise point npm at this repository.
  const { npm_config_local_prefix, FORCE_COLOR, ...inherited } = process.env;
  const options = { cwd, timeout, env: { ...inherited, ...env } };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.killed ? "Timed out. " : ""}${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export async function install(folder, source, options) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  await run(folder, ["npm", "install", ...QUIETLY, source], options);
  return folder;
}

/** Installs a folder's own locked packages. They are large, so a git install must not fetch them. */
export async function installLocked(folder, flags = ["--ignore-scripts"]) {
  const changed = (file) => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
    await run(folder, ["npm", "ci", "--include=dev", ...QUIETLY, ...flags], { timeout: 300_000 });
  }
  return folder;
}

const once = (fixture) => [fixture, { scope: "worker", timeout: 360_000 }];

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: once(async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "trapdoor-packaging-")));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  }),
  tarball: once(async ({ scratch }, use) => {
    const pack = ["npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", scratch];
    await use(join(scratch, (await run(root, pack)).trim()));
  }),
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  tools: once(async ({}, use) => use(await installLocked(join(root, "tests/packaging/tools")))),
  /** The files of ../consumer, with the tarball installed beside them. */
  consumer: once(async ({ scratch, tarball }, use) => {
    const folder = await install(join(scratch, "consumer"), tarball);
    cpSync(join(root, "tests/packaging/consumer"), folder, { recursive: true });
    await use(folder);
  }),
});
