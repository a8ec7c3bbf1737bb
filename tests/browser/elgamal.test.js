import { createHash, randomBytes } from "node:crypto";
import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import {
  AWKWARD_TEXT,
  expectEveryPartGuarded,
  loadKey,
  roundTrip,
  runShownCode,
} from "./support/family.js";
import {
  download,
  expect,
  expectAccessible,
  expectFieldError,
  field,
  panel,
  press,
  test,
  upload,
} from "./support/site.js";

test.beforeEach(({ page }) => page.goto("elgamal.html"));

test("two workers compute parts of one decryption", async ({ page }) => {
  await expect(panel(page, "Key")).toContainText("This sample key is public");
  await field(page, "Modulus").selectOption("2048");
  await field(page, "Label (optional)").fill('form "A"');
  await roundTrip(page, AWKWARD_TEXT);
  const shares = panel(page, "Who did the work").getByRole("listitem");
  await expect(shares).toHaveText([
    /^Worker \d: part 1, part 2[\d.]+\sms$/,
    /^Worker \d: part 3, part 4[\d.]+\sms$/,
  ]);
  const workers = (await shares.allTextContents()).map((text) => text.split(":")[0]);
  expect(workers.sort()).toEqual(["Worker 1", "Worker 2"]);
  expect(page.workers()).toHaveLength(2);
  await expectEveryPartGuarded(page);
  await expectAccessible(page);
  expect(await runShownCode(page)).toBe(AWKWARD_TEXT);
});

test("a 100 MB file comes back the same, on the fma build", async ({ page }, info) => {
  const digest = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");
  const original = info.outputPath("holiday.mov");
  writeFileSync(original, randomBytes(100e6));
  await field(panel(page, "Encrypt"), "File").check();
  await field(page, "File to encrypt").setInputFiles(original);
  await press(page, "Encrypt");
  const sealed = await download(panel(page, "Encrypt"), "Download the ciphertext");
  expect(sealed.name).toBe("holiday.mov.tdor");
  expect(readFileSync(sealed.path).includes(readFileSync(original).subarray(0, 32))).toBe(false);

  await page.reload();
  await field(panel(page, "Decrypt"), "File").check();
  await field(page, "File to decrypt").setInputFiles(sealed.path);
  await press(page, "Decrypt");
  const opened = await download(panel(page, "Decrypt"), "Download the message");
  expect(digest(opened.path)).toBe(digest(original));
  await expect(panel(page, "Who did the work")).toContainText("The fma build, 2 workers");
  rmSync(original);
});

test("bad input gets an error beside its field, and the page goes on working", async ({
  page,
}, info) => {
  await press(page, "Decrypt");
  await expectFieldError(page, "Ciphertext, in base64", /Encrypt something first/);
  await field(page, "Ciphertext, in base64").fill("not base64!");
  await press(page, "Decrypt");
  await expectFieldError(page, "Ciphertext, in base64", /not base64/);
  await loadKey(panel(page, "Key"), upload("notes.txt", "shopping list"));
  await expectFieldError(page, "Or upload a key file", /Expected an elgamal private key/);

  const huge = info.outputPath("<b>huge.bin");
  writeFileSync(huge, "");
  truncateSync(huge, 1e9 + 1);
  await field(panel(page, "Encrypt"), "File").check();
  await field(page, "File to encrypt").setInputFiles(huge);
  await press(page, "Encrypt");
  await expectFieldError(page, "File to encrypt", /<b>huge.bin is larger than the 1 GB/);
  rmSync(huge);

  await field(panel(page, "Encrypt"), "Text").check();
  await roundTrip(page, "still here");
  await field(page, "Label").fill("another label");
  await press(page, "Decrypt");
  await expectFieldError(page, "Ciphertext, in base64", /label/);
});

test("key generation shows progress and can be cancelled", async ({ page }) => {
  await field(page, "Modulus").selectOption("4096");
  await press(page, "Generate a new key");
  await expect(panel(page, "Key")).toContainText(/Found \d of 2 primes/);
  await press(panel(page, "Key"), "Cancel");
  await expect(panel(page, "Key").getByRole("status")).toHaveText("Stopped.");
  await roundTrip(page, "under the earlier key");
});
