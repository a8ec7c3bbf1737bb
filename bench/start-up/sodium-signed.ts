import sodium from "libsodium-wrappers";
import type { Program } from "./program.js";

export const firstResult: Program = async ({ message }) => {
  await sodium.ready;
  const [alice, bob] = [sodium.crypto_sign_keypair(), sodium.crypto_box_keypair()];
  const box = sodium.crypto_box_seal(sodium.crypto_sign(message, alice.privateKey), bob.publicKey);
  return async () => {
    const signed = sodium.crypto_box_seal_open(box, bob.publicKey, bob.privateKey);
    return sodium.crypto_sign_open(signed, alice.publicKey, "text") === message;
  };
};
