/** The built site under a sub-path. A test fails on any console error, or request to another host. */

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../support/serve.js";

const built = fileURLToPath(new URL("../../../web/site/dist", import.meta.url));

export { expect };

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve(built, { base: "/some/sub-path/" });
      await use(server.url);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  async context({ context, site }, use) {
    const problems = [];
    context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    context.on("weberror", (error) => problems.push(String(error.error())));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site) && !/^(blob|data):/.test(url)) problems.push(`Requested ${url}`);
    });
    // The pool starts a worker per core, and the tests expect two on any machine.
    await context.addInitScript(() => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    });
    await use(context);
    expect(problems).toEqual([]);
  },
});

export const panel = (page, name) => page.getByRole("region", { name, exact: true });

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

export const field = (scope, name) => scope.getByLabel(name, { exact: true });

/** Expects this error beside this field. */
export async function expectFieldError(scope, name, message) {
  await expect(field(scope, name)).toHaveAttribute("aria-invalid", "true");
  await expect(field(scope, name)).toHaveAccessibleDescription(message);
}

/** Presses a button, and returns the download's name and path. */
export async function download(scope, name) {
  const [file] = await Promise.all([scope.page().waitForEvent("download"), press(scope, name)]);
  return { name: file.suggestedFilename(), path: await file.path() };
}

/** The same, in the form that `setInputFiles` takes. */
export async function downloadSmall(scope, name) {
  const file = await download(scope, name);
  return upload(file.name, readFileSync(file.path));
}

export function upload(name, content) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

/** Checks the page as it stands: light on a desktop, and dark on a phone. */
export async function expectAccessible(page) {
  const looks = [
    ["dark", 375],
    ["light", 1280],
  ];
  for (const [colorScheme, width] of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ preload: false });
    const { violations } = await axe.analyze();
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
    expect(found, `${colorScheme} at ${width} px`).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
  }
}
