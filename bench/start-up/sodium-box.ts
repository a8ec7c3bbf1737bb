import sodium from "libsodium-wrappers";
import type { Program } from "./program.js";

export const firstResult: Program = async ({ message }) => {
  await sodium.ready;
  const { publicKey, privateKey } = sodium.crypto_box_keypair();
  const sealed = sodium.crypto_box_seal(message, publicKey);
  return async () => sodium.crypto_box_seal_open(sealed, publicKey, privateKey, "text") === message;
};
