import { createHash } from "node:crypto";
import { cramerShoup, elgamal } from "trapdoor-wasm";
import * as subpath from "trapdoor-wasm/cramer-shoup";
import { describe, expect, test } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import * as reference from "../reference/cramer-shoup.js";
import { E521, groups, P521 } from "../reference/groups.js";
import { bitLength, toBigint, toBytes } from "../reference/numbers.js";
import {
  cut,
  expectBytes,
  expectError,
  flipped,
  pemVariants,
  pipe,
  sampleKey,
  seededBigint,
  seededBytes,
  utf8,
} from "../support/helpers.js";

const VARIANTS = ["original", "standard", "efficient", "fast"];
const QUICK_GROUPS = ["ristretto255", "e521", "ffdhe2048"];
const REFUSED = /DECRYPTION_FAILED|INVALID_CIPHERTEXT/;
const message = utf8("— € 😀 漢字");
const label = "form 7";

const cross = (names) => names.flatMap((group) => VARIANTS.map((variant) => [variant, group]));

async function keys(variant, group) {
  const pair = await cramerShoup.generateKeyPair({ variant, group });
  return { ...pair, key: reference.readKey(await pair.privateKey.export("der")) };
}

function replaced(bytes, start, piece) {
  const copy = bytes.slice();
  copy.set(piece, start);
  return copy;
}

/** Encodings that are not of a member of the group, made from one that is. */
function outsiders(name, element) {
  const group = groups[name];
  const ones = Buffer.alloc(group.bytes, 255);
  if (name === "ristretto255") return [ones, flipped(element, 0)];
  const value = group.decode(element);
  if (group.p) return [ones, ...[0n, group.p, group.p - 1n, group.p - value].map(group.encode)];
  const four = E521.fromAffine({ x: 1n, y: 0n });
  const torsion = [four, four.double(), value.add(four), value.add(four.double())];
  return [ones, toBytes(toBigint(element) + P521, 66), ...torsion.map(group.encode)];
}

test("the reference's primes have the SHA-256 of OpenSSL's ffdhe primes", () => {
  const digest = ({ p, encode }) => createHash("sha256").update(encode(p)).digest("hex");
  expect([groups.ffdhe2048, groups.ffdhe3072, groups.ffdhe4096].map(digest)).toEqual([
    "9cd3b7f336872f46c09428d1bbc19877a4d440512cda8d1c1cf0cd6e33698966",
    "0eaf67db3a839156d5013494a5318a772b5697d270d721f37f092efc69ea5a17",
    "4648414224ac881b3d0dc59b466f96d06a558278776807797ecf1f66ff397b3e",
  ]);
});

test.each(cross(Object.keys(groups)))("%s on %s agrees with the reference", async (...shape) => {
  const { publicKey, privateKey, key } = await keys(...shape);
  expect([publicKey.variant, publicKey.group]).toEqual(shape);
  expect(publicKey.fingerprint).toBe(key.fingerprint.toString("hex"));
  const sealed = await publicKey.encrypt(message, { label });
  expect(sealed.length).toBe(publicKey.headerBytes + message.length + 16);
  expectBytes(reference.decrypt(key, sealed, label), message);
  const theirs = reference.encrypt(key, seededBigint(250, shape), message, label);
  expectBytes(await privateKey.decrypt(theirs, { label }), message);
});

describe.each(cross(QUICK_GROUPS))("%s on %s", async (variant, name) => {
  const { publicKey, privateKey, key } = await keys(variant, name);
  const { group } = key;
  const sealed = await publicKey.encrypt(message, { label });
  const element = await publicKey.randomElement();
  const bare = await publicKey.encryptElement(element, { label });

  test("agrees with the reference in the papers' form", async () => {
    expect(reference.holdsElement(key, bare, element, label)).toBe(true);
    for (const each of [element, group.encode(group.identity)]) {
      const theirs = reference.encryptElement(key, seededBigint(250, name), each, label);
      expectBytes(await privateKey.decryptElement(theirs, { label }), each);
    }
  });

  test("refuses a wrong label, and any component replaced by another element", async () => {
    await expectError(privateKey.decrypt(sealed), "DECRYPTION_FAILED");
    await expectError(privateKey.decryptElement(bare), "DECRYPTION_FAILED");
    for (const index of [0, 1, 2, 3]) {
      const changed = replaced(bare, 5 + index * group.bytes, element);
      await expectError(privateKey.decryptElement(changed, { label }), "DECRYPTION_FAILED");
    }
  });

  test("checks v, even when the body is sealed under the right mask", async () => {
    const [u1, u2, mask] = [key.g1, key.g2, key.h].map((base) => group.times(base, 5n));
    const forged = reference.assemble(key, [u1, u2, key.c], mask, message);
    await expectError(privateKey.decrypt(forged), "DECRYPTION_FAILED");
  });

  test.runIf(variant === "efficient" || variant === "fast")(
    "refuses a u2 that does not match u1, under a correct v",
    async () => {
      const u = [group.times(key.g1, 5n), group.times(key.g2, 6n)];
      const { v, mask } = reference.expected(key, ...u, reference.alpha(key, "", u));
      const forged = reference.assemble(key, [...u, v], mask, message);
      await expectError(privateKey.decrypt(forged), "DECRYPTION_FAILED");
    },
  );

  test("refuses the ciphertext of r = 0, which passes the equations", async () => {
    await expectError(
      privateKey.decrypt(reference.encrypt(key, 0n, message)),
      "INVALID_CIPHERTEXT",
    );
  });

  test("imports its keys, and refuses a private key with any secret changed", async () => {
    const der = await privateKey.export("der");
    expectBytes(
      await (await cramerShoup.importPrivateKey(der)).decrypt(sealed, { label }),
      message,
    );
    const { kind, fields } = readContainer(der);
    for (let index = 7; index < fields.length; index++) {
      const changed = writeContainer(kind, fields.with(index, flipped(fields[index], -1)));
      await expectError(cramerShoup.importPrivateKey(changed), "INVALID_KEY", /do not match/);
    }
    const large = group.encode(group.identity).fill(255);
    for (const bad of [fields.slice(0, -1), [...fields, large], fields.with(-1, large)])
      await expectError(
        cramerShoup.importPrivateKey(writeContainer(kind, bad)),
        "INVALID_KEY",
        /range/,
      );
  });
});

describe.each(QUICK_GROUPS)("on %s", async (name) => {
  const { publicKey, privateKey, key } = await keys("efficient", name);
  const element = await publicKey.randomElement();
  const bad = outsiders(name, element);

  test("a value outside the group is refused wherever an element goes", async () => {
    const [sealed, bare] = [await publicKey.encrypt(""), await publicKey.encryptElement(element)];
    const { kind, fields } = readContainer(await publicKey.export("der"));
    for (const value of bad) {
      await expectError(publicKey.encryptElement(value), "INVALID_ARGUMENT", /not an element/);
      const put = (bytes, start, index) => replaced(bytes, start + index * value.length, value);
      for (const index of [0, 1, 2])
        await expectError(privateKey.decrypt(put(sealed, 8, index)), "INVALID_CIPHERTEXT");
      await expectError(privateKey.decryptElement(put(bare, 5, 2)), "INVALID_CIPHERTEXT");
    }
    for (const value of [...bad, key.group.encode(key.group.identity), element.subarray(1)]) {
      for (let index = 2; index < 7; index++) {
        const changed = writeContainer(kind, fields.with(index, value));
        await expectError(cramerShoup.importPublicKey(changed), "INVALID_KEY", /not in the group/);
      }
    }
  });

  test("batches are right before and after the key gains its tables", async () => {
    const messages = Array.from({ length: name === "ffdhe2048" ? 11 : 101 }, (_, i) => utf8(i));
    const sealed = await publicKey.encryptMany(messages, { label });
    expectBytes(reference.decrypt(key, sealed.at(-1), label), messages.at(-1));
    const results = await privateKey.decryptMany(sealed.with(3, flipped(sealed[3], 9)), { label });
    expect(results[3].reason.code).toMatch(REFUSED);
    expect(results.map((result) => result.value)).toEqual(messages.with(3, undefined));
  });

  test("Fast has short secrets only where that keeps 128-bit security", async () => {
    const { secrets } = (await keys("fast", name)).key;
    const most = { ristretto255: 253, e521: 260, ffdhe2048: 1024 }[name];
    for (const length of [secrets[0], secrets[3]].map(bitLength)) {
      expect(length).toBeLessThanOrEqual(most);
      expect(length).toBeGreaterThan(most - 40);
    }
  });
});

test("bytes embed modulo a prime as whichever of m and p - m is a square", async () => {
  const { publicKey, key } = await keys("fast", "ffdhe2048");
  const { p } = key.group;
  const signs = new Set();
  for (const data of [[], [0], [0, 0, 1], [3], [7], Buffer.alloc(255, 255), message].map((each) =>
    Buffer.from(each),
  )) {
    const element = await publicKey.bytesToElement(data);
    const m = toBigint([1, ...data]);
    expect([m, p - m]).toContain(toBigint(element));
    signs.add(toBigint(element) === m);
    expectBytes(await publicKey.elementToBytes(element), data);
  }
  expect(signs.size).toBe(2);
  await expectError(publicKey.bytesToElement(new Uint8Array(256)), "LIMIT_EXCEEDED", /255 bytes/);
  await expectError(publicKey.elementToBytes(toBytes(4n, 256)), "INVALID_ARGUMENT", /not made by/);
});

describe("the default key", async () => {
  const { publicKey, privateKey } = await subpath.generateKeyPair();

  test("is Efficient on ristretto255, and other choices are named", async () => {
    expect(publicKey).toMatchObject({
      variant: "efficient",
      group: "ristretto255",
      elementBytes: 32,
    });
    await expectError(cramerShoup.generateKeyPair({ group: "p256" }), "INVALID_ARGUMENT", /e521/);
    await expectError(cramerShoup.generateKeyPair({ bits: 2048 }), "INVALID_ARGUMENT", /Unknown/);
    await expectError(publicKey.bytesToElement("x"), "INVALID_ARGUMENT", /ffdhe/);
    await expect(cramerShoup.generateKeyPair({ signal: AbortSignal.abort("no") })).rejects.toBe(
      "no",
    );
  });

  test("a batch of short and long messages keeps its order", async () => {
    const lengths = [...Array(40).keys()]
      .with(20, 4097)
      .with(21, 2 ** 20 + 1)
      .with(39, 4096);
    const messages = lengths.map((length) => seededBytes(length));
    const results = await privateKey.decryptMany(await publicKey.encryptMany(messages));
    for (const [index, each] of messages.entries()) expectBytes(results[index].value, each);
  });

  test("streams in the format of encrypt", async () => {
    const data = seededBytes(200_000);
    const sealed = await pipe(cut(data, 7001), publicKey.encryptStream({ label }));
    expectBytes(await privateKey.decrypt(sealed, { label }), data);
    expectBytes(await pipe(cut(sealed, 50), privateKey.decryptStream({ label })), data);
  });

  test("refuses every changed, cut-off or extended ciphertext, and the other form's", async () => {
    const sealed = await publicKey.encrypt("x");
    const bare = await publicKey.encryptElement(await publicKey.randomElement());
    const forms = [
      [sealed, bare, (bytes) => privateKey.decrypt(bytes)],
      [bare, sealed, (bytes) => privateKey.decryptElement(bytes)],
    ];
    for (const [own, other, decrypt] of forms) {
      for (const index of own.keys()) {
        await expectError(
          decrypt(flipped(own, index)),
          index === 4 ? "UNSUPPORTED_VERSION" : REFUSED,
        );
        await expectError(decrypt(own.subarray(0, index)), REFUSED);
      }
      await expectError(decrypt(Uint8Array.of(...own, 0)), REFUSED);
      await expectError(decrypt(other), "INVALID_CIPHERTEXT");
    }
  });

  test("is imported however it was saved, and not by another family", async () => {
    for (const [key, importKey] of [
      [publicKey, cramerShoup.importPublicKey],
      [privateKey, cramerShoup.importPrivateKey],
    ]) {
      const pem = await key.export();
      for (const input of Object.values(pemVariants(pem)))
        expect(await (await importKey(input)).export()).toBe(pem);
      await expectError(
        importKey(sampleKey("elgamal-2048-4")),
        "INVALID_KEY",
        /an elgamal private/,
      );
      await expectError(elgamal.importPublicKey(pem), "INVALID_KEY", /found a cramer-shoup/);
    }
  });

  test("fails once destroyed", async () => {
    const pair = await cramerShoup.generateKeyPair();
    const sealed = await pair.publicKey.encrypt("x");
    await expectError(privateKey.decrypt(sealed), "DECRYPTION_FAILED");
    pair.privateKey.destroy();
    await expectError(pair.privateKey.decrypt(sealed), "KEY_DESTROYED");
    await expectError(pair.privateKey.decryptElement(sealed), "KEY_DESTROYED");
  });
});
