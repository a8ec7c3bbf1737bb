/** Forgeable schemes as their papers print them, and a forgery. They are for study, and protect nothing. */

import { type Election, electionSpace } from "./election/election.js";
import type { SizeOptions } from "./paillier/generate.js";
import { Product } from "./paillier/product.js";
import { call } from "./runtime/calls.js";
import { here, run } from "./runtime/engine.js";
import { encodePlaintext } from "./shared/amount.js";
import type { Bytes } from "./shared/bytes.js";
import type { ImportOptions, KeyInput } from "./shared/key-input.js";
import { integer } from "./shared/options.js";
import { findPrimes } from "./shared/primes.js";
import { decodeRecord, encodeRecord } from "./shared/record.js";
import type { PrintedNumbers, PrivateKey } from "./verifiable/private-key.js";
import type { PublicKey } from "./verifiable/public-key.js";
import { generate, type KeyPair, readPrivate, readPublic } from "./verifiable/scheme.js";

/** The same calls as `verifiable` has, on keys of a kind that `verifiable` refuses. */
export interface PrintedScheme {
  /** Makes a key pair for this scheme. */
  generateKeyPair(options?: SizeOptions): Promise<KeyPair>;
  /** Reads a public key of this scheme. */
  importPublicKey(key: KeyInput, options?: ImportOptions): Promise<PublicKey>;
  /** Reads a private key of this scheme. */
  importPrivateKey(key: KeyInput, options?: ImportOptions): Promise<PrivateKey>;
}

function printed(numbers: PrintedNumbers): PrintedScheme {
  return {
    generateKeyPair: (options) => generate(options, numbers),
    importPublicKey: (key, options) => readPublic(key, options, true),
    importPrivateKey: (key, options) => readPrivate(key, options, numbers),
  };
}

/** A dataset's prime e, which is shorter than the primes of the smallest key. */
function datasetPrime(): Promise<Bytes[]> {
  return findPrimes({ count: 1, bits: 160, safe: false }, {});
}

/** Catalano, Marcedone and Puglisi's scheme. It rejects most honest sums, and two datasets allow forgery. */
export const cmp14: PrintedScheme = /* @__PURE__ */ printed(datasetPrime);

/** LEPCoV as printed. A dataset's id gives away the signing key, and two datasets allow forgery too. */
export const lepcov: PrintedScheme = /* @__PURE__ */ printed(async (key) => {
  const [e] = (await datasetPrime()) as [Bytes];
  return [e, await run(call("verifiable_printed_inverse", key, e))];
});

/** A ballot worth `extra` more votes for the first candidate, made by adding to an honest one. A tally rejects it. */
export async function inflateBallot(
  election: Election,
  voter: string,
  extra = 999,
): Promise<Bytes> {
  const space = electionSpace(election);
  const [piece, ...rest] = decodeRecord("ballot", space.fingerprint, await election.cast(voter, 0));
  const addend = here().call(
    "paillier_embed",
    space.key,
    encodePlaintext(space, BigInt(integer(1)(extra, "extra"))),
  );
  return encodeRecord("ballot", space.fingerprint, [
    new Product(space, [piece as Bytes, addend]).number(),
    ...rest,
  ]);
}
