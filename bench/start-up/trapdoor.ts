import { configure, cramerShoup, type Engine } from "trapdoor-wasm";

/** Makes a key pair and encrypts to it. Returns a way to decrypt the result. */
export async function firstResult(
  message: Uint8Array,
  kernel: Engine["kernel"],
): Promise<() => Promise<Uint8Array>> {
  // The fma build is left to the feature test, whose time counts.
  if (kernel === "portable") configure({ kernel });
  const { publicKey, privateKey } = await cramerShoup.generateKeyPair();
  const sealed = await publicKey.encrypt(message);
  return () => privateKey.decrypt(sealed);
}
