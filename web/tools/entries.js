import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

/** The source file of each module that package.json exports, by its name in dist/. */
export function entries() {
  /** @type {Record<string, string | { types: string, default: string }>} */
  const exports = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).exports;
  const modules = Object.values(exports).filter((entry) => typeof entry === "object");
  return Object.fromEntries(
    modules.map((entry) => [
      entry.default.slice("./dist/".length, -".js".length),
      join(root, "web/lib", entry.types.slice("./dist/types/".length).replace(".d.ts", ".ts")),
    ]),
  );
}
