/** Signing and then encrypting, on other libraries. */

import { p521 } from "@noble/curves/nist.js";
import { loadSodium } from "./sodium.js";

/** Sends a message from one key pair to another, and returns what arrives. */
export type Exchange = (message: Uint8Array) => Uint8Array | undefined;

export async function sodiumExchange(): Promise<Exchange> {
  const sodium = await loadSodium();
  const [alice, bob] = [sodium.crypto_sign_keypair(), sodium.crypto_box_keypair()];
  return (message) => {
    const box = sodium.crypto_box_seal(
      sodium.crypto_sign(message, alice.privateKey),
      bob.publicKey,
    );
    const signed = sodium.crypto_box_seal_open(box, bob.publicKey, bob.privateKey);
    return sodium.crypto_sign_open(signed, alice.publicKey);
  };
}

/** ECDSA and ephemeral ECDH, with 8-bit tables for G and Bob's key. The peer is spared the cipher. */
export function nobleExchange(): Exchange {
  const { Point } = p521;
  Point.BASE.precompute(8, false);
  const [alice, bob] = [p521.keygen(), p521.keygen()];
  const signer = Point.fromBytes(alice.publicKey).toBytes(false);
  const recipient = Point.fromBytes(bob.publicKey).precompute(8, false);
  return (message) => {
    const signature = p521.sign(message, alice.secretKey);
    const ephemeral = p521.utils.randomSecretKey();
    const sent = p521.getPublicKey(ephemeral, false);
    const ours = recipient.multiply(Point.Fn.fromBytes(ephemeral)).toBytes();
    const theirs = p521.getSharedSecret(bob.secretKey, sent);
    const agree = ours.every((byte, index) => byte === theirs[index]);
    return agree && p521.verify(signature, message, signer) ? message : undefined;
  };
}
