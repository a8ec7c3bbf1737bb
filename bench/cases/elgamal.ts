import { elgamal } from "trapdoor-wasm";
import { sampleKey } from "../../web/sample-keys/index.js";
import type { Case, Side } from "../case.js";
import { expectSame, randomBytes } from "../inputs.js";
import { webCryptoDecryption } from "../peers/webcrypto.js";
import { scalingCase } from "./scaling.js";

export async function elgamalKey(bits: number, parts: number): Promise<elgamal.PrivateKey> {
  return elgamal.importPrivateKey(await sampleKey(`elgamal-${bits}-${parts}`));
}

async function decryption(bits: number, parts: number, workers: number): Promise<Side> {
  const key = await elgamalKey(bits, parts);
  const message = randomBytes(32);
  const sealed = await key.publicKey.encrypt(message);
  expectSame(await key.decrypt(sealed), message);
  return {
    name: `${parts} part${parts > 1 ? "s" : ""}`,
    settings: { workers },
    run: () => key.decrypt(sealed),
  };
}

const SPLIT = "One ElGamal decryption, 4096 bits, 4 parts, 2 workers";

export const elgamalCases: Case[] = [
  {
    id: "elgamal/split/one-part",
    work: SPLIT,
    peer: "our own 1 part",
    must: 2,
    goal: 2.4,
    prepare: async () => ({
      ours: await decryption(4096, 4, 2),
      peers: [await decryption(4096, 1, 0)],
    }),
  },
  {
    id: "elgamal/split/webcrypto",
    work: SPLIT,
    peer: "native WebCrypto RSA-OAEP-4096",
    must: 1.3,
    goal: 2,
    prepare: async () => ({
      ours: await decryption(4096, 4, 2),
      peers: [await webCryptoDecryption(4096)],
    }),
  },
  scalingCase("elgamal/many/encrypt", "ElGamal encryptMany, 3072 bits, 200 messages", async () => {
    const { publicKey } = await elgamalKey(3072, 4);
    const messages = Array.from({ length: 200 }, () => randomBytes(100));
    return () => publicKey.encryptMany(messages);
  }),
  scalingCase("elgamal/many/decrypt", "ElGamal decryptMany, 3072 bits, 200 messages", async () => {
    const key = await elgamalKey(3072, 4);
    const messages = Array.from({ length: 200 }, () => randomBytes(100));
    const sealed = await key.publicKey.encryptMany(messages);
    const results = await key.decryptMany(sealed);
    expectSame(
      results.map((result) => result.status === "fulfilled" && result.value),
      messages,
    );
    return () => key.decryptMany(sealed);
  }),
  {
    id: "elgamal/generate/2048",
    work: "ElGamal key generation, 2048 bits, 2 workers",
    peer: "native OpenSSL: two safe primes on two threads",
    must: 0.5,
    goal: 1,
    samples: 20,
    needsHost: true,
    prepare: async (host) => ({
      ours: {
        name: "trapdoor-wasm",
        settings: { workers: 2 },
        run: () => elgamal.generateKeyPair({ bits: 2048 }),
      },
      peers: [
        {
          name: "OpenSSL",
          settings: { workers: 2 },
          selfTimed: true,
          run: () => host("safePrimes", 1024),
        },
      ],
    }),
  },
];
