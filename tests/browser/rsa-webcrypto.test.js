/** Chromium's WebCrypto against the package. */

import { rsa } from "trapdoor-wasm";
import { documented, measured } from "../support/rsa-peers.js";
import { expect, test } from "./support/site.js";

test.beforeEach(({ page }) => page.goto("index.html"));

/** Runs in the page, where bytes arrive and leave as arrays. */
async function operate({ operation, key, data, options, signature }) {
  const { padding = "oaep", hash = "SHA-256", label = "" } = options;
  const name = { oaep: "RSA-OAEP", pss: "RSA-PSS", pkcs1: "RSASSA-PKCS1-v1_5" }[padding];
  const algorithm = { name, hash, saltLength: 32, label: new TextEncoder().encode(label) };
  const format = ["decrypt", "sign"].includes(operation) ? "pkcs8" : "spki";
  const [der, ...inputs] = [key, signature, data]
    .filter(Boolean)
    .map((each) => Uint8Array.from(each));
  const imported = await crypto.subtle.importKey(format, der, algorithm, false, [operation]);
  const result = await crypto.subtle[operation](algorithm, imported, ...inputs);
  if (result === false) throw new Error("The signature is wrong.");
  return result === true ? [] : [...new Uint8Array(result)];
}

test("WebCrypto takes the keys that the docs say", async ({ page }) => {
  const peer = { ciphers: [{}, { hash: "SHA-1" }, { hash: "SHA-384", label: "a label" }] };
  for (const operation of ["encrypt", "decrypt", "sign", "verify"]) {
    peer[operation] = async (key, data, options, signature) => {
      const bytes = { key: [...key], data: [...data], signature: signature && [...signature] };
      return Uint8Array.from(await page.evaluate(operate, { operation, options, ...bytes }));
    };
  }
  expect(await measured(peer)).toEqual(documented("Chromium"));
});

test("JSON Web Keys pass both ways", async ({ page }) => {
  const algorithm = { name: "RSA-OAEP", hash: "SHA-256", modulusLength: 2048 };
  const theirs = await page.evaluate(async (algorithm) => {
    const shape = { ...algorithm, publicExponent: Uint8Array.of(1, 0, 1) };
    const { privateKey } = await crypto.subtle.generateKey(shape, true, ["decrypt"]);
    return crypto.subtle.exportKey("jwk", privateKey);
  }, algorithm);
  const jwk = await (await rsa.importPrivateKey(theirs)).export("jwk");
  const again = await page.evaluate(
    async ([jwk, algorithm]) => {
      const key = await crypto.subtle.importKey("jwk", jwk, algorithm, true, ["decrypt"]);
      return crypto.subtle.exportKey("jwk", key);
    },
    [jwk, algorithm],
  );
  expect(again).toEqual(theirs);
});
