import {
  AWKWARD_TEXT,
  expectEveryPartGuarded,
  loadKey,
  roundTrip,
  runShownCode,
} from "./support/family.js";
import {
  download,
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

test.beforeEach(({ page }) => page.goto("cramer-shoup.html"));

test("a chosen variant encrypts, and an earlier key is kept", async ({ page }) => {
  await roundTrip(page, "first");
  await field(page, "Variant").selectOption("fast");
  await field(page, "Group").selectOption("e521");
  await expect(panel(page, "Key")).toContainText("Fast, on e521");
  await press(page, "Decrypt");
  await expectFieldError(page, "Ciphertext, in base64", /key/);
  await field(page, "Key in use").selectOption({ index: 0 });
  await press(page, "Decrypt");
  await expect(panel(page, "Decrypt").locator("pre")).toHaveText("first");

  await field(page, "Key in use").selectOption({ index: 2 });
  await roundTrip(page, AWKWARD_TEXT);
  await expectEveryPartGuarded(page);
  await expectAccessible(page);
  expect(await runShownCode(page)).toBe(AWKWARD_TEXT);
});

test("what one visitor downloads, another loads", async ({ page }) => {
  await press(page, "Generate a new key");
  await expect(panel(page, "Key")).toContainText("Generated in");
  const publicKey = await downloadSmall(panel(page, "Key"), "Download the public key");
  const privateKey = await downloadSmall(panel(page, "Key"), "Download the private key");

  await page.reload();
  await loadKey(panel(page, "Key"), publicKey);
  await field(panel(page, "Encrypt"), "File").check();
  await field(page, "File to encrypt").setInputFiles(upload("note.txt", AWKWARD_TEXT));
  await press(page, "Encrypt");
  const sealed = await downloadSmall(panel(page, "Encrypt"), "Download the ciphertext");
  await press(page, "Decrypt");
  await expectFieldError(page, "File to decrypt", /Only a public key is loaded/);

  await page.reload();
  await field(panel(page, "Decrypt"), "File").check();
  await field(page, "File to decrypt").setInputFiles(sealed);
  await press(page, "Decrypt");
  await expectFieldError(page, "File to decrypt", /key|label/);
  await page.getByText("Use your own key").click();
  await field(page, "Paste a public or private key").fill(
    `KEY=${JSON.stringify(String(privateKey.buffer))}`,
  );
  await press(page, "Load the pasted key");
  await press(page, "Decrypt");
  await expect(panel(page, "Decrypt").locator("pre")).toHaveText(AWKWARD_TEXT);
  expect((await download(panel(page, "Decrypt"), "Download the message")).name).toBe("note.txt");
});
