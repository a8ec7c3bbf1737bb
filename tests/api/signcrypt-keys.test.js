import { inspect } from "node:util";
import { kmac256xof } from "@noble/hashes/sha3-addons.js";
import fc from "fast-check";
import { configure, cramerShoup, signcrypt } from "trapdoor-wasm";
import * as subpath from "trapdoor-wasm/signcrypt";
import { describe, expect, test } from "vitest";
import { writeContainer } from "../reference/container.js";
import { toBytes } from "../reference/numbers.js";
import * as reference from "../reference/signcrypt.js";
import { expectBytes, expectError, pemVariants, seededBytes, utf8 } from "../support/helpers.js";
import { message, people } from "../support/signcrypt.js";

/** Import multiplies the generator by the secret, and compares the result with the point. */
function importPair({ name, bytes }, point, secret) {
  const fields = [name, point, toBytes(secret, bytes)];
  return signcrypt.importPrivateKey(writeContainer("trapdoor signcrypt private key", fields));
}

test("the reference's KMAC gives NIST's KMACXOF256 sample 4", () => {
  const key = Uint8Array.from({ length: 32 }, (_, index) => 0x40 + index);
  const options = { personalization: utf8("My Tagged Application"), dkLen: 16 };
  const found = kmac256xof(key, Uint8Array.of(0, 1, 2, 3), options);
  expect(Buffer.from(found).toString("hex")).toBe("1755133f1534752aad0748f2c706fb5c");
});

test.each([
  [1n, "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76"],
  [2n, "6a493210f7499cd17fecb510ae0cea23a110e8d5b901f8acadd3095c73a3b919"],
])("%i times the ristretto255 generator is encoded as in RFC 9496", async (secret, hex) => {
  const [suite, point] = [reference.SUITES.ristretto255, Buffer.from(hex, "hex")];
  expect((await importPair(suite, point, secret)).publicKey.suite).toBe("ristretto255");
  await expectError(importPair(suite, point, secret + 1n), "INVALID_KEY");
});

test("Edwards and Kummer arithmetic both agree with the reference's one curve", async () => {
  const suites = [reference.SUITES.e521, reference.SUITES["e521-kummer"]];
  const scalar = fc.bigInt(1n, suites[0].q - 1n);
  const property = fc.asyncProperty(scalar, scalar, scalar, async (a, b, r) => {
    for (const suite of suites) {
      const [sender, reader] = [a, b].map((secret) => reference.makeKey(suite, secret));
      const key = await importPair(suite, reader.point, b);
      const box = reference.signcrypt(sender, reference.SINGLE, r, [reader.point], message);
      expectBytes((await key.open(box, { from: "anyone" })).message, message);
    }
  });
  await fc.assert(property, { numRuns: 20 });
});

describe("the default suite", async () => {
  const [alice, bob] = await people(2, undefined, subpath.generateKeyPair);
  const from = alice.publicKey;
  const seal = (data, to = bob.publicKey, options = {}) =>
    alice.privateKey.signcrypt(data, to, options);
  const read = async (box) => (await bob.privateKey.open(box, { from })).message;
  const crowd = new Array(3000).fill(bob.publicKey);

  test("is ristretto255, and does not mix with another", async () => {
    expect(from.suite).toBe("ristretto255");
    await expectError(signcrypt.generateKeyPair({ suite: "p256" }), "INVALID_ARGUMENT", /e521/);
    const [other] = await people(1, "e521");
    const box = await seal("x");
    await expectError(seal("x", other.publicKey), "INVALID_KEY", /suite e521/);
    await expectError(seal("x", [from, other.publicKey]), "INVALID_KEY", /recipients\[1\]/);
    await expectError(bob.privateKey.open(box, { from: other.publicKey }), "INVALID_KEY", /suite/);
    await expectError(
      other.privateKey.open(box, { from: "anyone" }),
      "INVALID_CIPHERTEXT",
      /suite/,
    );
    expect(await other.publicKey.verify("x", await alice.privateKey.sign("x"))).toBe(false);
  });

  test("takes text and any view, and copies it at once", async () => {
    const data = seededBytes(300_000);
    for (const [input, expected] of [
      ["— € 😀 漢字", message],
      ["", utf8("")],
      [Buffer.from("abcdef").subarray(2, 4), utf8("cd")],
      [data.buffer, data],
    ])
      expectBytes(await read(await seal(input)), expected);
    for (const to of [bob.publicKey, new Set([bob.publicKey]), crowd.slice(0, 40)]) {
      const copy = data.slice();
      const sealing = seal(copy, to);
      copy.fill(0);
      const box = await sealing;
      const reading = read(box);
      box.fill(0);
      expectBytes(await reading, data);
    }
  });

  test("names what is wrong with an argument", async () => {
    const box = await seal("x");
    for (const bad of [5, null, undefined, {}]) {
      await expectError(seal(bad), "INVALID_ARGUMENT", /the message/);
      await expectError(from.verify("x", bad), "INVALID_ARGUMENT", /the signature/);
    }
    for (const options of [undefined, {}, { from: undefined }])
      await expectError(bob.privateKey.open(box, options), "INVALID_ARGUMENT", /who must have/);
    await expectError(bob.privateKey.open(box, { from: await from.export() }), "INVALID_ARGUMENT");
    await expectError(bob.privateKey.open(box, { from: alice.privateKey }), "INVALID_KEY");
    await expectError(read(Buffer.from(box).toString("base64")), "INVALID_CIPHERTEXT", /base64/);
    await expectError(seal("x", bob.privateKey), "INVALID_KEY", /a private key/);
    await expectError(seal("x", (await cramerShoup.generateKeyPair()).publicKey), "INVALID_KEY");
    await expectError(seal("x", []), "INVALID_ARGUMENT", /empty/);
    await expectError(seal("x", from, { lable: "x" }), "INVALID_ARGUMENT", /Unknown/);
    await expectError(seal("x", new Array(100_001).fill(from)), "LIMIT_EXCEEDED", /100000/);
    await expectError(seal(new Uint8Array(2 ** 28 + 1)), "LIMIT_EXCEEDED", /encryptStream/);
  });

  test.each([0, 2])("a broadcast on %i workers can be cancelled", async (workers) => {
    configure({ workers });
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort("stop") };
    await expect(seal("x", crowd, options)).rejects.toBe("stop");
    await expect(seal("x", from, options)).rejects.toBe("stop");
    expectBytes(await read(await seal(message, crowd)), message);
  });

  test("keys are imported however they were saved, and not by another family", async () => {
    const foreign = await (await cramerShoup.generateKeyPair()).privateKey.export();
    for (const half of ["Public", "Private"]) {
      const pem = await alice[`${half.toLowerCase()}Key`].export();
      const importKey = signcrypt[`import${half}Key`];
      for (const input of Object.values(pemVariants(pem)))
        expect(await (await importKey(input)).export()).toBe(pem);
      await expectError(importKey(foreign), "INVALID_KEY", /found a cramer-shoup/);
      await expectError(importKey(undefined), "INVALID_ARGUMENT");
      await expectError(cramerShoup.importPublicKey(pem), "INVALID_KEY", /found a signcrypt/);
    }
  });

  test("a private key does not show, and fails once destroyed", async () => {
    const [{ privateKey }] = await people(1);
    expect(inspect(privateKey, { showHidden: true, depth: 9 })).not.toMatch(/Uint8Array/);
    await expectError(() => JSON.stringify(privateKey), "INVALID_ARGUMENT");
    const underWay = privateKey.signcrypt("x", crowd, { onProgress: () => privateKey.destroy() });
    await expectError(underWay, "KEY_DESTROYED");
    await expectError(privateKey.sign("x"), "KEY_DESTROYED");
    await expectError(privateKey.signcrypt("x", from), "KEY_DESTROYED");
    await expectError(privateKey.open(await seal("x"), { from }), "KEY_DESTROYED");
  });
});
