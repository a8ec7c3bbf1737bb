import { runShownCode } from "./support/family.js";
import {
  expect,
  expectAccessible,
  expectFieldError,
  field,
  panel,
  press,
  test,
  upload,
} from "./support/site.js";

const total = (page) => panel(page, "The total").getByRole("status");
const verdict = (page) => panel(page, "Auditor").getByRole("status");

test.beforeEach(({ page }) => page.goto("survey.html"));

test("one click sums the sample, and every cheat is caught", async ({ page }) => {
  await press(page, "Run all the steps");
  await expect(total(page)).toContainText("122,596.16");
  await expect(verdict(page)).toContainText("Verified");
  await expect(panel(page, "Owner")).toContainText("4390.15");
  for (const party of ["Server", "Auditor"])
    await expect(panel(page, party)).not.toContainText(/4390\.15|596\.16/);
  await expectAccessible(page);

  for (const cheat of ["Leaves out a row", "Counts a row twice", "Alters the encrypted total"]) {
    await field(page, "This server").selectOption(cheat);
    await expect(verdict(page)).toContainText("Caught");
    await expect(total(page)).toContainText("refuses to decrypt");
  }
});

test("a spreadsheet's file gives its total, or a message with the row", async ({ page }) => {
  const file =
    "\ufeffUmfrage;;\r\n;;\r\nId;<b>Lohn</b>;Miete\r\n1;1.234,50;1.200\r\n\r\n2;-20,25;950\r\n3;;zwölf\r\n";
  await field(page, "Your CSV file").setInputFiles(upload("umfrage.csv", file));
  await expect(panel(page, "The answers")).toContainText(
    "2 answers. Left out, as no answer: row 7.",
  );
  await press(page, "Run all the steps");
  await expect(total(page)).toContainText("1,214.25The exact sum of <b>Lohn</b>");
  expect(await runShownCode(page)).toBe("true\n1214.25");

  await field(page, "Column to add up").selectOption("Miete");
  await expectFieldError(page, "Column to add up", /Row 7 has "zwölf", which is not a number/);
  await expect(total(page)).toBeEmpty();

  await field(page, "Your CSV file").setInputFiles(
    upload("miete.csv", "Name;Miete\nAda;1.200\nBo;950\n"),
  );
  await expectFieldError(page, "Decimal mark", /Row 2 .* could be 1.200 or 1200/);
  await field(page, "Decimal mark").selectOption("Comma");
  await press(page, "Run all the steps");
  await expect(total(page)).toContainText("2,150");
});
