import {
  AWKWARD_TEXT,
  expectEveryPartGuarded,
  expectSignatures,
  loadKey,
  roundTrip,
  runShownCode,
} from "./support/family.js";
import {
  downloadSmall,
  expect,
  expectAccessible,
  expectFieldError,
  field,
  panel,
  press,
  test,
} from "./support/site.js";

const VERBS = ["Signcrypt", "Open"];

test.beforeEach(({ page }) => page.goto("signcrypt.html"));

test("a box goes to one recipient, to many, and to a group that must act together", async ({
  page,
}) => {
  await roundTrip(page, "for one", VERBS);
  await expectEveryPartGuarded(page);
  await field(panel(page, "Recipient's key"), "Suite").selectOption("e521-kummer");
  await expect(panel(page, "Sender's key").getByRole("definition").first()).toHaveText(/Kummer/);
  await field(page, "Send to").selectOption("10");
  await field(page, "Label (optional)").fill("minutes");
  await roundTrip(page, AWKWARD_TEXT, VERBS);
  await expectEveryPartGuarded(page);
  expect(await runShownCode(page)).toBe(AWKWARD_TEXT);
  await expectSignatures(page);

  const outcome = panel(page, "All together").getByRole("status");
  await press(page, "Seal it, and open it together");
  await expect(outcome).toContainText(/3 shares opened .* 31-41-59/);
  await field(page, "Carol gives a share").uncheck();
  await press(page, "Seal it, and open it together");
  await expect(outcome.locator(".bad")).toContainText(/share/);
  await expectAccessible(page);
});

test("another visitor opens the box, but only as from its true sender", async ({ page }) => {
  await roundTrip(page, "from Alice", VERBS);
  const box = await field(page, "Ciphertext, in base64").inputValue();
  const [sender, recipient] = [panel(page, "Sender's key"), panel(page, "Recipient's key")];
  const alice = await downloadSmall(sender, "Download the public key");
  const bob = await downloadSmall(recipient, "Download the private key");

  await page.reload();
  await loadKey(recipient, bob);
  await field(page, "Ciphertext, in base64").fill(box);
  await press(page, "Open");
  await expectFieldError(page, "Ciphertext, in base64", /sender/);
  await loadKey(sender, alice);
  await press(page, "Open");
  await expect(panel(page, "Open").locator("pre")).toHaveText("from Alice");
});
