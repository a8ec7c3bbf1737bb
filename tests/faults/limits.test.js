import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runModule } from "../support/processes.js";

/** A JavaScript heap of 128 MiB, and 64 MiB of WebAssembly memory. `runModule` limits the time. */
const CAPS = ["--max-old-space-size=128", "--wasm-max-mem-pages=1024"];
/** Too little for a copy of any of the longest inputs. */
const MAX_GROWTH_KIB = 240 * 1024;

test("input just past each documented limit is refused, in little memory", async () => {
  const table = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const rows = table.match(/^\|.*/gm).slice(2);
  const documented = rows.map((row) => {
    const [, what, , notes] = row.split("|");
    return [what.trim(), notes.match(/`([A-Z_]+)`/)?.[1] ?? "LIMIT_EXCEEDED"];
  });
  const source = `
    import { PAST_LIMITS } from "./tests/faults/support/past-limits.js";
    const [before, found] = [process.resourceUsage().maxRSS, {}];
    for (const [what, calls] of Object.entries(PAST_LIMITS)) {
      const codes = new Set();
      for (const call of calls)
        codes.add(await (async () => call())().then(() => "accepted", (error) => error.code ?? error.stack));
      found[what] = [...codes].join();
    }
    console.log(JSON.stringify({ found, growth: process.resourceUsage().maxRSS - before }));`;
  const { found, growth } = JSON.parse(await runModule(source, CAPS));
  expect(found).toEqual(Object.fromEntries(documented));
  expect(growth).toBeLessThan(MAX_GROWTH_KIB);
});
