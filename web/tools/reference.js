/** The API reference in docs/api: `npm run docs` writes it, and `npm test` checks that it is current. */

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installDependencies } from "./dependencies.js";
import { root } from "./shell.js";

const committed = join(root, "docs/api");

export function installTypeDoc() {
  return installDependencies(join(root, "web/tools/typedoc"));
}

export async function writeReference(folder = committed) {
  await installTypeDoc();
  await (await import("./typedoc/generate.js")).generate(folder);
}

export async function checkReference() {
  const fresh = mkdtempSync(join(tmpdir(), "trapdoor-reference-"));
  try {
    await writeReference(fresh);
    if (contents(fresh) !== contents(committed))
      throw new Error("docs/api is out of date. Run npm run docs, and commit the result.");
  } finally {
    rmSync(fresh, { recursive: true });
  }
}

/** @param {string} folder */
function contents(folder) {
  const pages = readdirSync(folder).sort();
  return pages.map((page) => page + readFileSync(join(folder, page), "utf8")).join();
}
