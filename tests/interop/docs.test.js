/** Every `js` sample in the docs runs, and prints what the comments after its `console.log` calls say. */

import { readdirSync, readFileSync } from "node:fs";
import { test } from "vitest";
import { runModule } from "../support/processes.js";

const root = new URL("../../", import.meta.url);
const pages = [
  "README.md",
  ...readdirSync(new URL("docs", root))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

for (const page of pages) {
  const samples = [...readFileSync(new URL(page, root), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
  for (const [index, [, code]] of samples.entries()) {
    test.concurrent(`${page}, sample ${index + 1}`, async ({ expect }) => {
      const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)].map(
        (match) => match[1],
      );
      expect((await runModule(code)).split("\n")).toEqual(expect.arrayContaining(promised));
    });
  }
}
