/** What benchmark cases ask of the command line. */

import { execFile } from "node:child_process";
import { generatePrime } from "node:crypto";
import { join } from "node:path";
import { promisify } from "node:util";
import { download, startUp } from "./first-visit.js";
import { root } from "./shell.js";

/** @type {Record<string, (...args: never[]) => Promise<number>>} */
const tasks = {
  download,
  startUp,

  /** Milliseconds for Node's OpenSSL to find two safe primes, each on a thread of its own. */
  async safePrimes(bits) {
    const start = performance.now();
    const search = /** @type {(bits: number, options: object) => Promise<unknown>} */ (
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
};

/** @type {import("../../bench/case.js").Host} */
export async function host(task, ...args) {
  const found = tasks[task];
  if (!found) throw new Error(`Unknown task ${task}.`);
  return found(.../** @type {never[]} */ (args));
}
