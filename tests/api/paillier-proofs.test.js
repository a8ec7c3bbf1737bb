import { describe, expect, test } from "vitest";
import { inverse, mod, power } from "../reference/numbers.js";
import * as reference from "../reference/paillier.js";
import {
  challenge,
  lowerHalf,
  prove,
  readProof,
  verifyProof,
  without,
  writeProof,
} from "../reference/proof.js";
import { readRecord, writeRecord } from "../reference/record.js";
import { expectError, flipped } from "../support/helpers.js";
import { seededNumbers, smallKeys } from "../support/paillier.js";

const { publicKey, privateKey, key } = await smallKeys();
const context = "survey 1, alice";
const random = seededNumbers("proofs");

/** Whether the library accepts a proof by the reference that its ciphertext holds 0 or 1. */
async function accepts(proof) {
  const item = {
    ciphertext: reference.writeCiphertext(key, proof.pieces[0], { bound: 1n }),
    proof: writeProof(key, proof),
    context,
  };
  const honest = { ...(await publicKey.encryptWithProof(1, { oneOf: [0, 1], context })), context };
  const single = await publicKey.verifyProof(item.ciphertext, item.proof, {
    oneOf: [0, 1],
    context,
  });
  expect(await publicKey.verifyProofs([honest, item, honest], { oneOf: [0, 1] })).toEqual([
    true,
    single,
    true,
  ]);
  return single;
}

test("proofs agree with the reference in both directions", async () => {
  const cases = [
    ["-2.5", { oneOf: [7, "-2.5", 7, 0], decimals: 1 }, 1, [[-25n, 0n, 70n]]],
    [
      3,
      { range: [-2, 8] },
      4,
      [
        [0n, 1n],
        [0n, 2n],
        [0n, 4n],
        [-2n, 1n],
      ],
    ],
  ];
  for (const [value, condition, pieces, lists] of cases) {
    const { ciphertext, proof } = await publicKey.encryptWithProof(value, {
      ...condition,
      context,
    });
    expect(verifyProof(key, lists, context, readProof(key, proof, pieces))).toBe(true);
    expect(await privateKey.decryptDecimal(ciphertext)).toBe(`${value}`);
  }
  for (const truth of [0, 1])
    expect(await accepts(prove(key, [0n, 1n], context, { m: BigInt(truth), truth, random }))).toBe(
      true,
    );
});

test.each([
  [0, 1],
  [5, 5],
  [-3, 4],
  [10, 15],
  [-9, -1],
  [0, 2],
])("every value in [%i, %i] can be proved, and no other", async (least, greatest) => {
  const options = { range: [least, greatest], context };
  for (let value = least - 9; value <= greatest + 9; value++) {
    const proving = publicKey.encryptWithProof(value, options);
    if (value < least || value > greatest) {
      await expectError(proving, "INVALID_ARGUMENT", /does not satisfy/);
      continue;
    }
    const { ciphertext, proof } = await proving;
    expect([
      await publicKey.verifyProof(ciphertext, proof, options),
      await privateKey.decrypt(ciphertext),
    ]).toEqual([true, BigInt(value)]);
  }
});

test("a proof holds only for its own ciphertext, scale, condition and context", async () => {
  const options = { range: [0, 5], decimals: 1, context };
  const { ciphertext, proof } = await publicKey.encryptWithProof("2.5", options);
  const { c, bound } = reference.readCiphertext(key, await ciphertext.export());
  const relabel = (format) => reference.writeCiphertext(key, c, { decimals: 1, bound, ...format });
  for (const same of [relabel({}), c])
    expect(await publicKey.verifyProof(same, proof, options)).toBe(true);
  const wrong = [
    [await ciphertext.rerandomize(), proof, options],
    [relabel({ decimals: 0 }), proof, options],
    [relabel({ bound: 1n }), proof, options],
    [ciphertext, proof, { ...options, context: "bob" }],
    [ciphertext, proof, { ...options, range: ["0.1", 5] }],
    [ciphertext, proof.subarray(0, -1), options],
    [new Uint8Array(9), proof, options],
    ...Array.from({ length: 40 }, (_, step) => [
      ciphertext,
      flipped(proof, Math.floor((step * proof.length) / 40)),
      options,
    ]),
  ];
  for (const args of wrong) expect(await publicKey.verifyProof(...args)).toBe(false);
});

describe("a vote of 1000 is refused", () => {
  const [list, m, { n, cipher }] = [[0n, 1n], 1000n, key];

  test("with an honest prover's steps", async () => {
    expect(await accepts(prove(key, list, context, { m, truth: 1, random }))).toBe(false);
  });

  test("with a challenge that is a multiple of n", async () => {
    const proof = prove(key, list, context, { m, truth: 1, random });
    const e = n * mod(proof.equations[1].e * inverse(n, 2n ** 256n), 2n ** 256n);
    const z = lowerHalf(key, (proof.rho * power(proof.r, e, n)) % n);
    Object.assign(proof.equations[1], { e, z });
    const right = proof.equations[1].a * power(without(key, proof.pieces[0], 1n), e, cipher);
    expect(power(z, 2n * n, cipher)).toBe((right * right) % cipher);
    expect(await accepts(proof)).toBe(false);
  });

  test("with z and A of zero", async () => {
    const proof = {
      pieces: [reference.encrypt(key, m, 5n)],
      equations: list.map(() => ({ a: 0n, e: 0n, z: 0n })),
    };
    proof.equations[0].e = challenge(key, [list], context, proof);
    expect(await accepts(proof)).toBe(false);
  });

  test("with errors that cancel between its equations", async () => {
    // m = 1/2 leaves the errors e_0/2 and -e_1/2, which cancel in a plain product if e_0 = e_1.
    for (let r = 2n; ; r++) {
      const proof = {
        pieces: [reference.encrypt(key, (n + 1n) / 2n, r)],
        equations: list.map(() => ({ a: 1n })),
      };
      const hash = challenge(key, [list], context, proof);
      if (hash % 2n === 1n) continue;
      for (const equation of proof.equations)
        Object.assign(equation, { e: hash / 2n, z: lowerHalf(key, power(r, hash / 2n, n)) });
      const right = list.reduce(
        (product, value) =>
          product * power(without(key, proof.pieces[0], value), hash / 2n, cipher),
        1n,
      );
      expect(power(proof.equations[0].z, 4n * n, cipher)).toBe((right * right) % cipher);
      return expect(await accepts(proof)).toBe(false);
    }
  });
});

test("a negated A passes alone and in a batch alike, and a negated z in neither", async () => {
  const tamper = ({ equations }) => Object.assign(equations[0], { a: key.cipher - equations[0].a });
  const proof = prove(key, [0n, 1n], context, { m: 1n, truth: 1, random, tamper });
  expect(await accepts(proof)).toBe(true);
  proof.equations[1].z = key.n - proof.equations[1].z;
  expect(await accepts(proof)).toBe(false);
});

test("a challenge of over 32 bytes is refused, though the proof has the right length", async () => {
  const short = (bits) => random(Math.min(bits, 248));
  const proof = prove(key, [0n, 1n], context, { m: 1n, truth: 1, random: short });
  const fields = readRecord("proof", key.fingerprint, writeProof(key, proof));
  // The first challenge gives its leading zero to the second, so neither value changes.
  const shifted = fields.with(2, fields[2].subarray(1)).with(5, [0, ...fields[5]]);
  const check = (each) =>
    publicKey.verifyProof(proof.pieces[0], writeRecord("proof", key.fingerprint, each), {
      oneOf: [0, 1],
      context,
    });
  expect([fields[2][0], await check(fields), await check(shifted)]).toEqual([0, true, false]);
});

test("a batch finds each bad item", async () => {
  const make = async (_, index) => ({
    ...(await publicKey.encryptWithProof(index % 4, { range: [0, 3], context: `${index}` })),
    context: `${index}`,
  });
  const items = await Promise.all(Array.from({ length: 70 }, make));
  const bad = [0, 1, 34, 35, 69];
  for (const index of bad)
    items[index].proof = flipped(items[index].proof, items[index].proof.length - 1);
  expect(await publicKey.verifyProofs(items, { range: [0, 3] })).toEqual(
    items.map((_, index) => !bad.includes(index)),
  );
  expect(await publicKey.verifyProofs([], { range: [0, 3] })).toEqual([]);
});

test("proofs work with s = 2, and refuse a subgroup key and bad options", async () => {
  const [wide, subgroup] = [
    await smallKeys({ s: 2 }),
    await smallKeys({ variant: "subgroup", bits: 1024 }),
  ];
  const options = { oneOf: [key.n ** 2n / 16n, -1], context };
  const { ciphertext, proof } = await wide.publicKey.encryptWithProof(-1, options);
  expect(await wide.publicKey.verifyProof(ciphertext, proof, options)).toBe(true);
  await expectError(subgroup.publicKey.encryptWithProof(1, { oneOf: [1], context }), "INVALID_KEY");
  for (const each of [
    { oneOf: [1] },
    { context },
    { oneOf: [], context },
    { range: [2, 1], context },
    { oneOf: [1], range: [0, 1], context },
  ]) {
    await expectError(publicKey.encryptWithProof(1, each), "INVALID_ARGUMENT");
  }
  await expectError(
    wide.publicKey.encryptWithProof(1, { range: [0, 2n ** 512n], context }),
    "LIMIT_EXCEEDED",
  );
});
