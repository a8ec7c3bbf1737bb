/** The survey of Paillier's sums, proofs and signatures, and of the powers under them. */

import { paillier } from "trapdoor-wasm";
import * as math from "trapdoor-wasm/math";
import { randomBigint } from "../inputs.js";
import { copies, importKey, type Peer, privateText, type Survey } from "./script.js";
import type { Operation } from "./stopwatch.js";

export async function surveyPaillier(survey: Survey): Promise<void> {
  const { time, scale, bits, thorough } = survey;
  const generate = (): Promise<paillier.KeyPair> => paillier.generateKeyPair({ bits });
  const key = await importKey(survey, paillier, await survey.key(() => privateText(generate())));
  const { publicKey } = key;
  const { raw } = publicKey;
  const phe = await time("export private as phe", () => key.export("phe"));
  await time("import private from phe", () => paillier.importPrivateKey(phe));
  const numbers = await time("export private as numbers", () => key.export("paillier-bigint"));
  await time("import private from numbers", () => paillier.importPrivateKey(numbers));

  const { PublicKey, PrivateKey } = await import("paillier-bigint");
  const other = new PublicKey(numbers.publicKey.n, numbers.publicKey.g);
  const opener = new PrivateKey(numbers.lambda, numbers.mu, other, numbers.p, numbers.q);
  const peer = (run: Operation): Peer => ["paillier-bigint", run];
  // Its powers take seconds at the larger sizes.
  const slowPeer = (run: Operation): Peer | undefined => (thorough ? peer(run) : undefined);

  const c = await time(
    "encrypt",
    () => publicKey.encrypt(42),
    slowPeer(() => other.encrypt(42n)),
  );
  const [bytes, bare] = [
    await time("export a ciphertext", () => c.export()),
    await c.export("raw"),
  ];
  await time(
    "decrypt",
    () => key.decrypt(c),
    slowPeer(() => opener.decrypt(bare)),
  );
  await time("importCiphertext", () => publicKey.importCiphertext(bytes));
  await time(
    "add",
    () => c.add(c),
    peer(() => other.addition(bare, bare)),
  );
  await time("add a plain number", () => c.add(7));
  await time(
    "multiply",
    () => c.multiply(1e9),
    peer(() => other.multiply(bare, 1e9)),
  );
  await time("subtract, multiply and decrypt", () => key.decrypt(c.subtract(c).multiply(1e9)));
  await time("rerandomize", () => c.rerandomize());
  await time("raw.encrypt", () => raw.encrypt(42n));
  await time(
    "raw.add",
    () => raw.add(bare, bare),
    peer(() => other.addition(bare, bare)),
  );
  await time(
    "raw.multiply",
    () => raw.multiply(bare, 10n ** 9n),
    peer(() => other.multiply(bare, 1e9)),
  );
  await time(
    "raw.multiply with a bound",
    () => raw.multiply(bare, 10n ** 9n, { bound: 10n ** 9n }),
    peer(() => other.multiply(bare, 1e9)),
  );
  await time("decryptRaw", () => key.decryptRaw(bare));

  await scale(
    "encryptMany of #",
    [8, 256],
    (count) => () => publicKey.encryptMany(copies(count, 42)),
  );
  await scale("decryptMany of #", [4, 64], (count) => () => key.decryptMany(copies(count, bytes)));
  await scale("sum of #", [256, 20_000], (count) => [
    () => publicKey.sum(copies(count, bytes)),
    peer(() => other.addition(...copies(count, bare))),
  ]);
  await scale(
    "dot of #",
    [64, 4000],
    (count) => () => publicKey.dot(copies(count, bytes), copies(count, -999), { bound: 1000 }),
  );
  await scale(
    "chain of # additions, decrypted",
    [256, 8000],
    (count) => () => key.decrypt(copies(count, c).reduce((sum, each) => sum.add(each))),
  );

  const pack = (count: number): Promise<paillier.Vector> =>
    publicKey.encryptVector(copies(count, 7), { bound: 1000 });
  await scale("encryptVector of #", [256, 8000], (count) => () => pack(count));
  await scale("decryptVector of #", [256, 4000], async (count) => {
    const vector = await pack(count);
    return () => key.decryptVector(vector);
  });
  const vector = await pack(256);
  const packed = await time("export a vector", () => vector.export());
  await time("importVector", () => publicKey.importVector(packed));
  await time("add and multiply a vector", () => vector.add(vector).multiply(9, { bound: 9 }));
  await scale(
    "sumVectors of #",
    [64, 2000],
    (count) => () => publicKey.sumVectors(copies(count, packed)),
  );

  const conditions: Record<string, paillier.Condition> = {
    "0 or 1": { oneOf: [0, 1] },
    ...(thorough && { "0 to 255": { range: [0, 255] } }),
  };
  for (const [name, condition] of Object.entries(conditions)) {
    const options = { ...condition, context: "survey" };
    const proven = await time(`encryptWithProof of ${name}`, () =>
      publicKey.encryptWithProof(1, options),
    );
    await time(`verifyProof of ${name}`, () =>
      publicKey.verifyProof(proven.ciphertext, proven.proof, options),
    );
    if (condition.oneOf)
      await scale(
        "verifyProofs of #",
        [4, 128],
        (count) => () =>
          publicKey.verifyProofs(copies(count, { ...proven, context: "survey" }), condition),
      );
  }
  if (thorough) await time("generateKeyPair", generate);
}

export async function surveyPaillierSigning(survey: Survey): Promise<void> {
  const { time, bits } = survey;
  const generate = (): Promise<paillier.SigningKeyPair> =>
    paillier.generateSigningKeyPair({ bits });
  const family = {
    importPublicKey: paillier.importSigningPublicKey,
    importPrivateKey: paillier.importSigningPrivateKey,
  };
  const key = await importKey(survey, family, await survey.key(() => privateText(generate())));
  const signature = await time("sign", () => key.sign("survey"));
  await time("verify", () => key.publicKey.verify("survey", signature));
  const image = await time("permute", () => key.publicKey.permute(2n * key.publicKey.n + 1n));
  await time("invert", () => key.invert(image));
}

export async function surveyMath({ time, scale, bits }: Survey): Promise<void> {
  const [base, exponent, modulus] = [
    randomBigint(bits - 1),
    randomBigint(bits),
    randomBigint(bits) | 1n,
  ];
  await scale(
    "powers of #",
    [2, 32],
    (count) => () => math.powers(copies(count, { base, exponent, modulus })),
  );
  await scale(
    "productOfPowers of #",
    [4, 128],
    (count) => () => math.productOfPowers(copies(count, { base, exponent }), modulus),
  );
  await scale(
    "fixedBasePowers of #",
    [4, 128],
    (count) => () => math.fixedBasePowers(base, copies(count, exponent), modulus),
  );
  await time("generatePrime of half that length", () => math.generatePrime({ bits: bits / 2 }));
}
