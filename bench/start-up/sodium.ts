import sodium from "libsodium-wrappers";

/** Makes a key pair and encrypts to it. Returns a way to decrypt the result. */
export async function firstResult(message: Uint8Array): Promise<() => Uint8Array> {
  await sodium.ready;
  const { publicKey, privateKey } = sodium.crypto_box_keypair();
  const sealed = sodium.crypto_box_seal(message, publicKey);
  return () => sodium.crypto_box_seal_open(sealed, publicKey, privateKey);
}
