import { expectEveryPartGuarded, loadKey, runShownCode } from "./support/family.js";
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

const NUMBERS = "Numbers, one to a line";

async function step(page, verb, outcome) {
  await press(page, verb);
  await expect(panel(page, verb).getByRole("status")).toContainText(outcome);
}

async function expectDecrypted(page, text) {
  await press(page, "Decrypt");
  await expect(panel(page, "Decrypt").locator("pre")).toHaveText(text);
}

test.beforeEach(async ({ page }) => {
  await page.goto("paillier.html");
  await field(page, "Modulus").selectOption("2048");
});

test("numbers are added and scaled exactly while encrypted", async ({ page }) => {
  await field(page, NUMBERS).fill("0.1\n0.2\n\n-9007199254740993");
  await step(page, "Encrypt", "Encrypted");
  await expectDecrypted(page, "0.10 0.20 -9007199254740993.00");
  await expectEveryPartGuarded(page);
  await step(page, "Compute", "3 ciphertexts became one");
  await expectDecrypted(page, "-9007199254740992.70");

  await field(page, "Multiply the sum by").fill("-0.5");
  await field(page, "Then add").fill("7");
  await step(page, "Compute", "3 ciphertexts became one");
  await expectDecrypted(page, "4503599627370503.350");
  expect(await runShownCode(page)).toBe("4503599627370503.350");
  await expectAccessible(page);

  await field(page, NUMBERS).fill("1\n\n2,5");
  await press(page, "Encrypt");
  await expectFieldError(page, NUMBERS, /Line 3, "2,5", is not a number/);
  await field(page, NUMBERS).fill("1.005");
  await press(page, "Encrypt");
  await expectFieldError(page, NUMBERS, /Line 1.*more decimal places/);
});

test("a visitor with the public key alone adds a file up for the key's owner", async ({ page }) => {
  await field(page, "Variant").selectOption("Damgård-Jurik, s = 2");
  await expect(panel(page, "Key")).toContainText("2 times as long");
  const publicKey = await downloadSmall(panel(page, "Key"), "Download the public key");
  const privateKey = await downloadSmall(panel(page, "Key"), "Download the private key");

  await page.reload();
  await loadKey(panel(page, "Key"), publicKey);
  await field(panel(page, "Encrypt"), "File").check();
  await field(page, "File to encrypt").setInputFiles(upload("pay.txt", "\ufeff10.5\r\n20\r\n"));
  await step(page, "Encrypt", "Encrypted");
  await step(page, "Compute", "2 ciphertexts became one");
  const total = await downloadSmall(panel(page, "Compute"), "Download the ciphertext");

  await page.reload();
  await field(panel(page, "Decrypt"), "File").check();
  await field(page, "File to decrypt").setInputFiles(total);
  await press(page, "Decrypt");
  await expectFieldError(page, "File to decrypt", /another key/);
  await loadKey(panel(page, "Key"), privateKey);
  await expectDecrypted(page, "30.50");
});
