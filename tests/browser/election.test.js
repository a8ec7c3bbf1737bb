import { AWKWARD_TEXT } from "./support/family.js";
import {
  downloadSmall,
  expect,
  expectAccessible,
  expectFieldError,
  field,
  panel,
  press,
  test,
  upload,
} from "./support/site.js";

const figures = (scope) => scope.getByRole("listitem").locator("b");

test.beforeEach(({ page }) => page.goto("election.html"));

test("cheats are rejected, enough trustees count, and a stranger verifies", async ({ page }) => {
  const [box, count, audit] = ["The ballot box", "Count", "Verify"].map((name) =>
    panel(page, name),
  );
  const verdicts = box.locator("td:last-child");
  async function hand(button) {
    const before = await verdicts.count();
    await press(page, button);
    await expect(verdicts).toHaveCount(before + 1);
  }
  for (const [voter, index] of [
    ["Ada", 1],
    [AWKWARD_TEXT, 1],
    ["Cy", 0],
    ["Ada", 2],
  ]) {
    await field(page, "Voter").fill(voter);
    await field(page, "Votes for").selectOption({ index });
    await hand("Cast the ballot");
  }
  await hand("Cast an inflated ballot");
  await hand("Copy someone's ballot");
  await expect(box).toContainText(AWKWARD_TEXT);

  for (const trustee of [1, 3, 5]) await field(page, `Trustee ${trustee}`).uncheck();
  await press(page, "Close and count");
  await expect(count).toContainText("It takes 3 honest trustees, and 2 took part.");
  await expect(verdicts).toHaveText([
    "Copied",
    "Proof fails",
    "Voted before",
    "Counted",
    "Counted",
    "Counted",
  ]);
  for (const name of ["Trustee 3", "Trustee 5", "The first of them sends a false part"])
    await field(page, name).check();
  await press(page, "Close and count");
  const votes = ["1 vote", "2 votes", "0 votes", "0 votes"];
  await expect(figures(count)).toHaveText(votes);
  await expect(count).toContainText("Trustee 2's part failed its proof");
  await press(page, "Cast the ballot");
  await expect(panel(page, "Vote")).toContainText("The box is closed");
  await expectAccessible(page);
  const transcript = await downloadSmall(count, "Download the transcript");

  await page.reload();
  await field(page, "Transcript").setInputFiles(transcript);
  await expect(figures(audit)).toHaveText(votes);
  const forged = String(transcript.buffer).replace('"votes": 0', '"votes": 9');
  await field(page, "Transcript").setInputFiles(upload("forged.json", forged));
  await expectFieldError(page, "Transcript", /does not verify.*counts\[2\]/);
  await expect(figures(audit)).toHaveCount(0);
});

test("a visitor's own election is checked before its key is dealt", async ({ page }) => {
  await page.getByText("Define your own election").click();
  await field(page, "Candidates, one to a line").fill("Tea\n\nTea");
  await press(page, "Deal a new key");
  await expectFieldError(page, "Candidates, one to a line", /same name/);
  await field(page, "Candidates, one to a line").fill("Tea\nCoffee");
  await press(page, "Deal a new key");
  await expect(field(page, "Votes for").getByRole("option")).toHaveText(["Tea", "Coffee"]);
  await expect(panel(page, "The election")).not.toContainText("sample key");
  await press(page, "Cast 10 random ballots");
  await expect(panel(page, "The ballot box").getByRole("row")).toHaveCount(11);
  await press(page, "Close and count");
  await expect(panel(page, "Count")).toContainText("10 ballots counted, and 0 rejected.");
  await press(page, "Empty the box");
  await expect(panel(page, "The ballot box")).toContainText("It is empty");
});
