import { rsa } from "trapdoor-wasm";
import { sampleKey } from "../../web/sample-keys/index.js";
import type { Case, Side } from "../case.js";
import { randomBytes } from "../inputs.js";
import { forgeDecryption, forgeGeneration } from "../peers/forge.js";
import { webCryptoDecryption, webCryptoKeys } from "../peers/webcrypto.js";
import { decryption, rsaKey } from "./rsa-sides.js";
import { scalingCase } from "./scaling.js";

const SIZES = [2048, 3072, 4096];

function againstForge(bits: number): Case {
  return {
    id: `rsa/decrypt/forge/${bits}`,
    work: `Two-prime RSA-${bits} decryption`,
    peer: "node-forge",
    must: 15,
    goal: 30,
    prepare: async () => ({
      ours: await decryption(await rsaKey("standard", bits)),
      peers: [await forgeDecryption(await sampleKey(`rsa-standard-${bits}`))],
    }),
  };
}

function againstWebCrypto(
  variant: rsa.Variant,
  bits: number,
  details: Pick<Case, "work" | "must" | "goal">,
): Case {
  return {
    id: `rsa/decrypt/webcrypto/${variant}/${bits}`,
    peer: "native WebCrypto, two primes",
    ...details,
    async prepare() {
      const [key, peer] = [await rsaKey(variant, bits), await webCryptoDecryption(bits)];
      const run = async (): Promise<void> => {
        for (const _ of key.publicKeys) await peer.run();
      };
      return { ours: await decryption(key, key.publicKeys.length), peers: [{ ...peer, run }] };
    },
  };
}

function generation(
  bits: number,
  details: Pick<Case, "id" | "peer" | "must" | "goal">,
  peer: () => Promise<Side>,
): Case {
  const run = (): Promise<unknown> => rsa.generateKeyPair({ bits });
  return {
    ...details,
    work: `RSA key generation, ${bits} bits, 2 workers`,
    samples: 20,
    prepare: async () => ({
      ours: { name: "trapdoor-wasm", settings: { workers: 2 }, run },
      peers: [await peer()],
    }),
  };
}

export const rsaCases: Case[] = [
  ...SIZES.map(againstForge),
  ...SIZES.map((bits) =>
    againstWebCrypto("standard", bits, {
      work: `Two-prime RSA-${bits} decryption`,
      must: 0.5,
      goal: 1,
    }),
  ),
  againstWebCrypto("multi-prime", 4096, {
    work: "Four-prime RSA-4096 decryption",
    must: 1.7,
    goal: 2.5,
  }),
  againstWebCrypto("multi-power", 3072, {
    work: "Multi-power RSA-3072 decryption",
    must: 1.3,
    goal: 2,
  }),
  againstWebCrypto("batch", 2048, { work: "Batch RSA-2048, 8 ciphertexts", must: 1.5, goal: 2.5 }),
  // Enough that every round includes a garbage collection.
  scalingCase("rsa/many/encrypt", "RSA encryptMany, 3072 bits, 10,000 messages", async () => {
    const { publicKey } = await rsaKey("standard", 3072);
    const messages = Array.from({ length: 10_000 }, () => randomBytes(100));
    return () => publicKey.encryptMany(messages);
  }),
  scalingCase("rsa/many/decrypt", "RSA decryptMany, 3072 bits, 100 messages", async () => {
    const { run } = await decryption(await rsaKey("standard", 3072), 100);
    return async () => run();
  }),
  generation(2048, { id: "rsa/generate/forge/2048", peer: "node-forge", must: 3, goal: 6 }, () =>
    forgeGeneration(2048, 2),
  ),
  generation(2048, { id: "rsa/generate/webcrypto/2048", peer: "native WebCrypto" }, async () => ({
    name: "WebCrypto",
    settings: { workers: 2 },
    run: () => webCryptoKeys(2048),
  })),
];
