import { generateKeyPairSync, privateDecrypt, publicEncrypt } from "node:crypto";
import {
  AWKWARD_TEXT,
  expectEveryPartGuarded,
  expectSignatures,
  loadKey,
  roundTrip,
  runShownCode,
} from "./support/family.js";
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

test.beforeEach(async ({ page }) => {
  await page.goto("rsa.html");
  await field(page, "Modulus").selectOption("2048");
});

test("each variant and padding encrypts, and shows code that runs", async ({ page }) => {
  const choices = [
    ["rabin", "OAEP with SHA-256 (SAEP+ for Rabin)"],
    ["multi-prime", "OAEP+"],
    ["multi-power", "REACT"],
    ["rebalanced", "OAEP as Java's SHA-256"],
    ["batch", "KEM, for any length"],
  ];
  for (const [variant, padding] of choices) {
    await field(page, "Variant").selectOption(variant);
    await expect(panel(page, "Key").getByRole("definition")).toContainText([
      new RegExp(`^${variant}`, "i"),
    ]);
    await field(page, "Padding").selectOption(padding);
    await roundTrip(page, `${variant} ${AWKWARD_TEXT}`);
    await expectEveryPartGuarded(page);
  }
  expect(await runShownCode(page)).toBe(`batch ${AWKWARD_TEXT}`);
  await expectSignatures(page);
  await expectAccessible(page);
});

test("OpenSSL's key and ciphertexts work, and a long message is sent to KEM", async ({ page }) => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const locked = { format: "pem", type: "pkcs8", cipher: "aes-256-cbc", passphrase: "sésame" };
  const file = upload("key.pem", privateKey.export(locked));
  await loadKey(panel(page, "Key"), file);
  await expectFieldError(page, "Or upload a key file", /passphrase/);
  await field(page, "Passphrase, if the key has one").fill(locked.passphrase);
  await loadKey(panel(page, "Key"), file);

  const ciphertext = field(page, "Ciphertext, in base64");
  await roundTrip(page, "to OpenSSL");
  const ours = Buffer.from(await ciphertext.inputValue(), "base64");
  expect(String(privateDecrypt({ key: privateKey, oaepHash: "sha256" }, ours))).toBe("to OpenSSL");
  const theirs = publicEncrypt({ key: publicKey, oaepHash: "sha256" }, Buffer.from("and back"));
  await ciphertext.fill(theirs.toString("base64"));
  await press(page, "Decrypt");
  await expect(panel(page, "Decrypt").locator("pre")).toHaveText("and back");

  await field(page, "Message").fill("x".repeat(191));
  await press(page, "Encrypt");
  await expectFieldError(page, "Message", /190.*kem/);
});
