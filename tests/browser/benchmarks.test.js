import Papa from "papaparse";
import {
  downloadSmall,
  expect,
  expectAccessible,
  field,
  panel,
  press,
  test,
} from "./support/site.js";

test.beforeEach(({ page }) => page.goto("benchmarks.html"));

test("a chosen case is measured, charted and exported", async ({ page }) => {
  await press(page, "Clear all shown");
  await press(page, "Run the chosen cases");
  await expect(panel(page, "Cases").getByRole("status")).toHaveText("Choose at least one case.");

  await field(page, "Find cases").fill("paper/cramer-shoup/encrypt/original");
  await press(page, "Choose all shown");
  await press(page, "Run the chosen cases");
  const results = panel(page, "Results");
  await expect(results.getByRole("article")).toHaveText([
    /Fast Cramer-Shoup.* here.*Equal in the paper.*Ratio.*The fma build/,
  ]);
  await expect(results.locator(".whisker")).toHaveCount(1);

  const { rows } = JSON.parse((await downloadSmall(results, "Export JSON")).buffer);
  expect(rows).toMatchObject([
    { id: "paper/cramer-shoup/encrypt/original", measured: { kernel: "fma" } },
  ]);
  const csv = String((await downloadSmall(results, "Export CSV")).buffer);
  expect(Papa.parse(csv, { header: true, dynamicTyping: true }).data).toMatchObject([
    { case: rows[0].id, ratio: rows[0].measured.ratio, paper_ratio: 1, build: "fma" },
  ]);
  await expectAccessible(page);
});

test("a run can be stopped", async ({ page }) => {
  await press(page, "Choose all shown");
  await press(page, "Run the chosen cases");
  await expect(panel(page, "Cases")).toContainText(/Case \d+ of \d+: round/);
  await press(page, "Stop");
  await expect(panel(page, "Cases").getByRole("status")).toHaveText("Stopped.");
  await expect.poll(() => page.workers().length).toBe(0);
});
