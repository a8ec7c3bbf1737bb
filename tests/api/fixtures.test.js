import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { FOLDER, file } from "../fixtures/catalogue/common.js";
import { FIXTURES } from "../fixtures/catalogue/index.js";

test("the catalogue lists every file", () => {
  expect(FIXTURES.map(({ name }) => name).sort()).toEqual(readdirSync(FOLDER).sort());
});

test.each(FIXTURES)("$name opens", async ({ name, read, content }) => {
  const expected = typeof content === "function" ? await content(file(name)) : content;
  expect(await read(file(name))).toEqual(expected);
});
