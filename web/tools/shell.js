/** Paths and child processes for the other scripts. Needs no installed package. */

import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Downloaded tools, shared by every clone. */
export const cacheFolder = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
  "trapdoor-wasm",
);

/** Build products that are worth keeping between runs. */
export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** Node 20 has relaxed SIMD behind a flag, which later versions drop. */
export const RELAXED_SIMD = process.versions.node.startsWith("20.")
  ? ["--experimental-wasm-relaxed-simd"]
  : [];

/** @param {string} folder */
export function prependToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

prependToPath(join(root, "node_modules/.bin"));

/**
 * Runs a command in the project's root, and rejects if it fails. Its output goes to stderr when
 * `quiet` is set, since npm reads the stdout of `prepare` during `npm pack --json`.
 * @param {string} command
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, timeout?: number, quiet?: boolean }} [options]
 * @returns {Promise<void>}
 */
export function run(command, args, { env, timeout, quiet } = {}) {
  return new Promise((done, fail) => {
    const child = spawn(command, args, {
      cwd: root,
      env: { ...process.env, ...env },
      stdio: ["ignore", quiet ? 2 : 1, 2],
      shell: process.platform === "win32",
      timeout,
    });
    child.on("error", fail);
    child.on("exit", (status) =>
      status === 0 ? done() : fail(new Error(`Failed: ${command} ${args.join(" ")}`)),
    );
  });
}

/**
 * What a command prints, or undefined if it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 */
export function output(command, args) {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8", timeout: 60_000 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * The full path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const files = names.flatMap((name) =>
    folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]),
  );
  return files.find((file) => existsSync(file));
}
