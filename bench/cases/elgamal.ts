import { elgamal } from "trapdoor-wasm";
import { powers } from "trapdoor-wasm/math";
import { sampleKey } from "../../web/sample-keys/index.js";
import type { Case, Side } from "../case.js";
import { expectSame, randomBigint, randomBytes } from "../inputs.js";
import { webCryptoDecryption } from "../peers/webcrypto.js";
import { decryption as rsaDecryption, rsaKey } from "./rsa-sides.js";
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

/**
 * Four parts on four cores, from two cores: what a decryption on two workers spends outside its
 * slower part, and then the time of one part's pair of powers alone.
 */
async function projection(): Promise<Side> {
  const key = await elgamalKey(4096, 4);
  const sealed = await key.publicKey.encrypt(randomBytes(32));
  const part = [0, 1].map(() => ({
    base: randomBigint(2047),
    exponent: randomBigint(640),
    modulus: randomBigint(2048) | 1n,
  }));
  const run = async (): Promise<number> => {
    const [start, times] = [performance.now(), [] as number[]];
    await key.decrypt(sealed, { onPart: ({ milliseconds }) => times.push(milliseconds) });
    await powers(part);
    return performance.now() - start - Math.max(...times);
  };
  return { name: "projection", settings: { workers: 2 }, selfTimed: true, run };
}

function paperCase(parts: number, projected = false): Case {
  const digits = `Our digits have 128 more bits than the paper's, for safety, which alone caps the ratio at ${(2048 / (2048 / parts + 128)).toFixed(2)}.`;
  return {
    id: `paper/elgamal/${parts}${projected ? "/projected" : ""}`,
    work: `${projected ? "A projection, from measured parts, of one" : "One"} ElGamal decryption, 4096 bits, ${parts} parts on ${parts} cores`,
    peer: "our own CRT-RSA-4096",
    paper: {
      ratio: parts === 2 ? 1.86 : 3.56,
      remark: `${digits} Messages to workers take time too.`,
    },
    needsCores: projected ? 2 : parts,
    prepare: async () => ({
      ours: await (projected ? projection() : decryption(4096, parts, parts)),
      peers: [await rsaDecryption(await rsaKey("standard", 4096))],
    }),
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
  paperCase(2),
  paperCase(4),
  paperCase(4, true),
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
