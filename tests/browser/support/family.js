/** Steps that every family's page shares. */

import { execFileSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { expect, field, panel, press } from "./site.js";

export const AWKWARD_TEXT = '<img src=x onerror="alert(1)"> — € 😀 漢字';

export async function roundTrip(page, text, [encrypt, decrypt] = ["Encrypt", "Decrypt"]) {
  await field(page, "Message").fill(text);
  await press(page, encrypt);
  await expect(panel(page, encrypt).getByRole("status")).toContainText("Encrypted");
  await press(page, decrypt);
  await expect(panel(page, decrypt).locator("pre")).toHaveText(text);
}

/** Expects the parts to add up to the ciphertext, and damage to each of them to be refused. */
export async function expectEveryPartGuarded(page) {
  const anatomy = panel(page, "Inside the ciphertext");
  const sizes = await anatomy.locator("td:nth-child(2)").allTextContents();
  const total = sizes.reduce((sum, size) => sum + Number(size.replace(/\D/g, "")), 0);
  expect(total).toBe(atob(await field(page, "Ciphertext, in base64").inputValue()).length);
  for (const button of await anatomy.getByRole("button", { name: /^Flip a byte/ }).all()) {
    await button.click();
    await expect(anatomy.getByRole("status")).toContainText("it is refused");
  }
}

/** Runs the page's code sample in Node, and returns what it prints. */
export async function runShownCode(page) {
  const input = await panel(page, "The same in TypeScript").locator("code").textContent();
  const options = { input, encoding: "utf8", timeout: 100_000 };
  return stripVTControlCharacters(
    execFileSync(process.execPath, ["--input-type=module"], options),
  ).trim();
}

export async function loadKey(keyPanel, file) {
  const input = field(keyPanel, "Or upload a key file");
  if (!(await input.isVisible())) await keyPanel.getByText("Use your own key").click();
  await input.setInputFiles(file);
}

export async function expectSignatures(page) {
  const signatures = panel(page, "Signatures");
  await press(signatures, "Sign");
  await expect(signatures.getByRole("status")).toContainText("Signed");
  await press(signatures, "Verify");
  await expect(signatures.getByRole("status")).toContainText("Valid");
  await field(signatures, "Statement").fill("I owe you 1000 euros.");
  await press(signatures, "Verify");
  await expect(signatures.getByRole("status")).toContainText("Not valid");
}
