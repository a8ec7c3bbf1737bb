import type Forge from "node-forge";
import type { Side } from "../case.js";
import { expectSame } from "../inputs.js";

async function loadForge(): Promise<typeof Forge> {
  const forge = (await import("node-forge")).default;
  // Otherwise it hands key generation to WebCrypto, which has a case of its own.
  (forge as unknown as { options: { usePureJavaScript: boolean } }).options.usePureJavaScript =
    true;
  return forge;
}

/** RSA-OAEP decryption with SHA-256, under a two-prime key in PEM. */
export async function forgeDecryption(pem: string): Promise<Side> {
  const { md, pki, random } = await loadForge();
  const key = pki.privateKeyFromPem(pem);
  const [message, options] = [random.getBytesSync(32), { md: md.sha256.create() }];
  const sealed = pki.setRsaPublicKey(key.n, key.e).encrypt(message, "RSA-OAEP", options);
  const run = (): string => key.decrypt(sealed, "RSA-OAEP", options);
  expectSame(run(), message);
  return { name: "node-forge", run };
}

/** On its own Web Workers where there are any, and otherwise on the calling thread. */
export async function forgeGeneration(bits: number, workers: number): Promise<Side> {
  const { pki } = await loadForge();
  const script = (await import("node-forge/dist/prime.worker.min.js?raw")).default;
  const workerScript = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const run = (): Promise<Forge.pki.rsa.KeyPair> =>
    new Promise((resolve, reject) =>
      pki.rsa.generateKeyPair({ bits, workers, workerScript }, (error, keys) =>
        error ? reject(error) : resolve(keys),
      ),
    );
  expectSame((await run()).publicKey.n.bitLength(), bits);
  return { name: "node-forge", settings: { workers }, run };
}
