import { expect, expectAccessible, field, panel, press, test } from "./support/site.js";

test.beforeEach(({ page }) => page.goto("./"));

test("the race runs from the keyboard, and every link leads to a page", async ({ page }) => {
  await field(page, "Race").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(panel(page, "See for yourself").getByRole("article")).toContainText(
    /× (faster|slower)/,
  );
  await expectAccessible(page);
  const links = await page.getByRole("link").evaluateAll((all) => all.map(({ href }) => href));
  for (const link of new Set(links))
    expect((await page.request.get(link)).status(), link).toBe(200);
});

test("every race is a benchmark case, and can be stopped", async ({ page }) => {
  await press(page, "Start the race");
  await press(page, "Stop");
  await expect(panel(page, "See for yourself").getByRole("status")).toHaveText("Stopped.");
  const races = await page.locator("option").evaluateAll((all) => all.map(({ value }) => value));
  await page.getByRole("navigation").getByText("Benchmarks").click();
  for (const id of races) await expect(page.locator(`[value="${id}"]`)).toBeAttached();
});
