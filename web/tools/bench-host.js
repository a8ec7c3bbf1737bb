/** What benchmark cases ask of the command line. */

import { execFile } from "node:child_process";
import { generatePrime } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { download, startUp } from "./first-visit.js";
import { cacheFolder, root } from "./shell.js";

/** The survey's keys, some of which take a minute to make. They protect nothing. */
const keyFolder = join(cacheFolder, "survey-keys");

/** @param {unknown} name */
const keyFile = (name) => join(keyFolder, `${encodeURIComponent(String(name))}.txt`);

/** @type {Record<string, (...args: never[]) => Promise<unknown>>} */
const tasks = {
  download,
  startUp,

  /** Milliseconds for Node's OpenSSL to find two safe primes, each on a thread of its own. */
  async safePrimes(bits) {
    const start = performance.now();
    const search = /** @type {(bits: unknown, options: object) => Promise<unknown>} */ (
      promisify(generatePrime)
    );
    await Promise.all([search(bits, { safe: true }), search(bits, { safe: true })]);
    return performance.now() - start;
  },

  /** The peak memory in kB of a Node process that streams a sum of this many ciphertexts. */
  async sumMemory(count) {
    const script = join(root, "web/tools/sum-memory.js");
    return Number((await promisify(execFile)(process.execPath, [script, `${count}`])).stdout);
  },

  async loadKey(name) {
    return existsSync(keyFile(name)) ? readFileSync(keyFile(name), "utf8") : null;
  },

  async saveKey(name, text) {
    mkdirSync(keyFolder, { recursive: true });
    writeFileSync(keyFile(name), String(text));
    return null;
  },
};

/**
 * @template T
 * @param {string} task
 * @param {(number | string)[]} args
 */
export async function host(task, ...args) {
  const found = tasks[task];
  if (!found) throw new Error(`Unknown task ${task}.`);
  return /** @type {T} */ (await found(.../** @type {never[]} */ (args)));
}
