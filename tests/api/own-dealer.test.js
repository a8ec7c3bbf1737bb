/** Checks that only someone who knows n's factors can put to the test. Here that is a dealer of one share. */

import { election, paillier } from "trapdoor-wasm";
import { expect, test } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import { bitLength, inverse, power } from "../reference/numbers.js";
import * as reference from "../reference/paillier.js";
import { readProof } from "../reference/proof.js";
import { fixed, writeRecord } from "../reference/record.js";
import { expectError } from "../support/helpers.js";
import { smallKeys, WEAK } from "../support/paillier.js";

const ONE_TRUSTEE = { ...WEAK, trustees: 1, threshold: 1 };
const own = await smallKeys();
const { n, p, q } = own.key;
const order = (p - 1n) * (q - 1n);
const ownFields = readContainer(await own.publicKey.export("der")).fields;

/** `template` with our modulus, and a share that decrypts m as `factor` times m. */
async function deal(template, factor) {
  const secret = order * inverse(order, n) * factor;
  const { kind, fields } = readContainer(await template.export("der"));
  const [v, cipher] = [49n, n * n];
  const trustees = [v, power(v, secret, cipher)].map((number) => fixed(number, cipher));
  const der = writeContainer(kind, [...ownFields, ...fields.slice(4, 6), ...trustees]);
  const key = reference.readPublicKey(der);
  const partOf = (c, context) => {
    const r = 12345n;
    const part = {
      i: 1n,
      value: power(c, 2n * secret, cipher),
      a: power(c, 4n * r, cipher),
      b: power(v, r, cipher),
    };
    const z = r + reference.partChallenge(key, c, context, part) * secret;
    const numbers = [part.value, part.a, part.b].map((number) => fixed(number, cipher));
    const longest = 1n << BigInt(bitLength(cipher) + 385);
    return writeRecord("part", key.fingerprint, [Buffer.of(1), ...numbers, fixed(z, longest)]);
  };
  return { der, key, partOf };
}

test("a part for a ciphertext that shares a factor with n is refused, though its equations hold", async () => {
  const { der, key, partOf } = await deal(
    (await paillier.generateThresholdKeys(ONE_TRUSTEE)).publicKey,
    1n,
  );
  const publicKey = await paillier.importPublicKey(der, { allowWeak: true });
  const combine = (c) =>
    publicKey.combine(reference.writeCiphertext(key, c, { bound: 9n }), [partOf(c, "")]);
  expect(await combine(reference.encrypt(key, 7n, 3n))).toBe(7n);
  expect(reference.verifyPart(key, p, "", partOf(p, ""))).toBe(true);
  await expectError(combine(p), "NOT_ENOUGH_PARTS", /wrong proof/);
});

test.each([{}, { upTo: 1 }])("counts that a dealer has doubled are refused: %j", async (rule) => {
  const made = await election.create({
    ...ONE_TRUSTEE,
    ...rule,
    title: "Tea",
    candidates: ["Yes", "No"],
  });
  async function reveal(factor) {
    const { der, key, partOf } = await deal(made.election, factor);
    const vote = await election.importElection(der, { allowWeak: true });
    const ballot = await vote.cast("Ann", "Yes");
    const tally = await vote.tally([{ voter: "Ann", ballot }]);
    const [yes, no = 1n] = readProof(key, ballot, rule.upTo ? 2 : 1).pieces;
    const c = (yes * power(no, 2n ** 20n, key.cipher)) % key.cipher;
    return vote.reveal(tally, [partOf(c, Buffer.from(tally.closingHash, "hex"))]);
  }
  expect((await reveal(1n)).counts.map(({ votes }) => votes)).toEqual([1, 0]);
  await expectError(reveal(2n), "INVALID_KEY", /do not add up/);
});
