import { paillier } from "trapdoor-wasm";
import { expect, test } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import * as reference from "../reference/paillier.js";
import { fixed, readRecord, writeRecord } from "../reference/record.js";
import { expectError, flipped } from "../support/helpers.js";
import { WEAK } from "../support/paillier.js";

const { publicKey, shares } = await paillier.generateThresholdKeys({
  ...WEAK,
  trustees: 5,
  threshold: 3,
});
const key = reference.readPublicKey(await publicKey.export("der"));
const total = (await publicKey.encrypt(50)).subtract(92);
const partsOf = (holders, ciphertext) =>
  Promise.all(holders.map((share) => share.decrypt(ciphertext)));
const parts = await partsOf(shares, total);

test("any three of five trustees decrypt, in any order", async () => {
  for (let set = 0; set < 32; set++) {
    const chosen = parts.filter((_, index) => (set >> index) & 1).reverse();
    if (chosen.length >= 3) expect(await publicKey.combine(total, chosen)).toBe(-42n);
    else await expectError(publicKey.combine(total, chosen), "NOT_ENOUGH_PARTS");
  }
});

test.each([
  [1, 1, 1],
  [4, 4, 2],
  [2, 1, 3],
  [30, 17, 1],
])(
  "%i trustees with threshold %i and s = %i agree with the reference",
  async (trustees, threshold, s) => {
    const dealt = await paillier.generateThresholdKeys({ ...WEAK, trustees, threshold, s });
    const numbers = reference.readPublicKey(await dealt.publicKey.export("der"));
    const bound = numbers.plain / 4n;
    const c = reference.encrypt(numbers, -bound, 12345n);
    const record = reference.writeCiphertext(numbers, c, { bound });
    const made = await partsOf(dealt.shares.slice(-threshold), record);
    expect(made.map((part) => reference.verifyPart(numbers, c, "", part))).not.toContain(false);
    expect(reference.signed(numbers, reference.combine(numbers, made))).toBe(-bound);
    expect(await dealt.publicKey.combine(record, made)).toBe(-bound);
  },
);

test("exported shares, keys and ciphertexts work on other machines", async () => {
  const price = (await publicKey.encrypt("1.25", { decimals: 2 })).multiply(2);
  const own = await shares[0].decrypt(price);
  const moved = await Promise.all(
    shares
      .slice(3)
      .map(async (share) => paillier.importShare(await share.export(), { allowWeak: true })),
  );
  const combiner = await paillier.importPublicKey(await publicKey.export(), { allowWeak: true });
  expect([moved[0].trustee, combiner.trustees, combiner.threshold, combiner.variant]).toEqual([
    4,
    5,
    3,
    "threshold",
  ]);
  expect(
    await combiner.combineDecimal(await price.export(), [
      own,
      ...(await partsOf(moved, await price.export())),
    ]),
  ).toBe("2.50");
});

test("a bad part names its trustee, and the good ones still decrypt", async () => {
  const fields = readRecord("part", key.fingerprint, parts[1]);
  const altered = (index, field) => writeRecord("part", key.fingerprint, fields.with(index, field));
  const { value } = reference.readPart(key, parts[1]);
  const bad = [
    altered(1, fixed((value * (1n + key.n)) % key.cipher, key.cipher)),
    altered(1, fixed(key.cipher - value, key.cipher)),
    ...[1, 2, 3].map((index) => altered(index, fixed(0n, key.cipher))),
    altered(4, flipped(fields[4], 20)),
    altered(4, Buffer.concat([Buffer.of(0), fields[4]])),
    await shares[1].decrypt(await total.rerandomize()),
    writeRecord(
      "part",
      key.fingerprint,
      readRecord("part", key.fingerprint, parts[0]).with(0, [2]),
    ),
  ];
  for (const part of bad) {
    const named = [];
    expect(
      await publicKey.combine(total, parts.slice(0, 4).with(1, part), {
        onBadPart: (each) => named.push(each),
      }),
    ).toBe(-42n);
    expect(named).toMatchObject([{ index: 1, trustee: 2 }]);
    await expectError(
      publicKey.combine(total, [parts[0], part, parts[2]]),
      "NOT_ENOUGH_PARTS",
      /trustee 2/,
    );
  }
  expect(await publicKey.combine(total, [new Uint8Array(2 ** 21), ...parts])).toBe(-42n);
  await expectError(
    publicKey.combine(total, [parts[0], parts[0], parts[2]]),
    "NOT_ENOUGH_PARTS",
    /has 2/,
  );
  await expectError(
    publicKey.combine(total, [altered(0, [0]), altered(0, [6]), "junk"]),
    "NOT_ENOUGH_PARTS",
    /has 0/,
  );
});

test("bad ciphertexts, shares and options are refused", async () => {
  for (const c of [0n, key.n]) await expectError(shares[0].decrypt(c), "INVALID_CIPHERTEXT");
  const { kind, fields } = readContainer(await shares[0].export("der"));
  await expectError(
    paillier.importShare(writeContainer(kind, fields.with(1, [2])), { allowWeak: true }),
    "INVALID_KEY",
    /does not match/,
  );
  const half = readContainer(fields[0]);
  await expectError(
    paillier.importPublicKey(writeContainer(half.kind, half.fields.with(6, fixed(1n, key.cipher)))),
    "INVALID_KEY",
  );
  await expectError(
    paillier.importPrivateKey(await shares[0].export()),
    "INVALID_KEY",
    /key share/,
  );
  await expectError(
    paillier.generateThresholdKeys({ trustees: 101, threshold: 2 }),
    "LIMIT_EXCEEDED",
  );
  await expectError(
    paillier.generateThresholdKeys({ trustees: 2, threshold: 3 }),
    "INVALID_ARGUMENT",
  );
  await expectError(
    paillier.generateThresholdKeys({ trustees: 2 }),
    "INVALID_ARGUMENT",
    /threshold/,
  );
  await expectError(() => JSON.stringify(shares), "INVALID_ARGUMENT");
});
