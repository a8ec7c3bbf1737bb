import { cramerShoup } from "trapdoor-wasm";
import type { Case, Side } from "../case.js";
import { expectSame, randomBytes } from "../inputs.js";
import { gmpPowers } from "../peers/gmp.js";
import { equationsCase } from "./equations.js";
import { scalingCase } from "./scaling.js";

type Operation = "generate" | "encrypt" | "decrypt";

const loadPeers = (): Promise<typeof import("../peers/cramer-shoup.js")> =>
  import("../peers/cramer-shoup.js");

async function ours(
  operation: Operation,
  variant: cramerShoup.Variant,
  group: cramerShoup.Group,
): Promise<Side> {
  const generate = (): Promise<cramerShoup.KeyPair> =>
    cramerShoup.generateKeyPair({ variant, group });
  const { publicKey, privateKey } = await generate();
  const message = randomBytes(32);
  const sealed = await publicKey.encrypt(message);
  expectSame(await privateKey.decrypt(sealed), message);
  const runs = {
    generate,
    encrypt: () => publicKey.encrypt(message),
    decrypt: () => privateKey.decrypt(sealed),
  };
  return { name: variant, run: runs[operation] };
}

function peerCases(operation: "encrypt" | "decrypt"): Case[] {
  const work = `Cramer-Shoup ${operation}ion, Efficient`;
  return [
    {
      id: `cramer-shoup/ristretto255/${operation}`,
      work: `${work}, ristretto255`,
      peer: "the same equations on noble-curves, with tables for the key",
      must: 3,
      goal: 5,
      async prepare() {
        const { nobleGroup, peerScheme } = await loadPeers();
        return {
          ours: await ours(operation, "efficient", "ristretto255"),
          peers: [{ name: "noble-curves", run: peerScheme(nobleGroup, "efficient")[operation] }],
        };
      },
    },
    equationsCase(
      { id: `cramer-shoup/ffdhe2048/${operation}`, work: `${work}, ffdhe2048` },
      async () => {
        const { peerScheme, primeGroup } = await loadPeers();
        const { run } = await ours(operation, "efficient", "ffdhe2048");
        return {
          ours: run,
          peer: (power) => peerScheme(primeGroup(power), "efficient")[operation],
        };
      },
    ),
  ];
}

function manyCase(operation: "encrypt" | "decrypt", group: cramerShoup.Group, count: number): Case {
  const work = `Cramer-Shoup ${operation}Many, ${group}, ${count} messages`;
  return scalingCase(`cramer-shoup/many/${group}/${operation}`, work, async () => {
    const { publicKey, privateKey } = await cramerShoup.generateKeyPair({ group });
    const messages = Array.from({ length: count }, () => randomBytes(100));
    const sealed = await publicKey.encryptMany(messages);
    const results = await privateKey.decryptMany(sealed);
    expectSame(
      results.map((result) => "value" in result && result.value),
      messages,
    );
    return operation === "encrypt"
      ? () => publicKey.encryptMany(messages)
      : () => privateKey.decryptMany(sealed);
  });
}

/** The paper plots its times, so its ratios here come from its counts of powers and its text. */
const SHARED =
  "The paper claims an average gain of 60%, with each power computed alone. Here powers share one full-length run of squarings in two lanes, so short exponents save little.";
const ON_GENERATOR =
  "Here most of a key's powers come from tables, and importing it takes time too.";
const PAPER: [Operation, cramerShoup.Variant, number, string?][] = [
  ["generate", "original", 6 / 4, ON_GENERATOR],
  ["generate", "standard", 5 / 4, ON_GENERATOR],
  ["generate", "efficient", 1, "Fast has two new bases, where Efficient has only the generator."],
  ["encrypt", "original", 1],
  ["encrypt", "standard", 1],
  ["encrypt", "efficient", 1],
  ["decrypt", "original", 2.5, SHARED],
  ["decrypt", "standard", 2.5, SHARED],
  ["decrypt", "efficient", 2.5, SHARED],
];
const NOUNS = { generate: "key generation", encrypt: "encryption", decrypt: "decryption" };

const paperCases = PAPER.map(
  ([operation, variant, ratio, remark]): Case => ({
    id: `paper/cramer-shoup/${operation}/${variant}`,
    work: `Fast Cramer-Shoup ${NOUNS[operation]}, ffdhe2048`,
    peer: `our own ${variant} variant`,
    paper: remark ? { ratio, remark } : { ratio },
    prepare: async () => ({
      ours: await ours(operation, "fast", "ffdhe2048"),
      peers: [await ours(operation, variant, "ffdhe2048")],
    }),
  }),
);

export const cramerShoupCases: Case[] = [
  ...(["encrypt", "decrypt"] as const).flatMap((operation) => [
    ...peerCases(operation),
    manyCase(operation, "ristretto255", 2000),
    manyCase(operation, "ffdhe2048", 60),
  ]),
  ...paperCases,
  {
    id: "paper/cramer-shoup/decrypt/gmp",
    work: "Fast Cramer-Shoup decryption on gmp-wasm, one power at a time as in the paper",
    peer: "Efficient, computed the same way",
    paper: {
      ratio: 2.5,
      remark:
        "The paper claims a gain of 60%. A whole decryption has two exponents' worth of bits against three, which predicts 1.5.",
    },
    async prepare() {
      const { peerScheme, primeGroup } = await loadPeers();
      const group = primeGroup(await gmpPowers());
      return {
        ours: { name: "fast", run: peerScheme(group, "fast").decrypt },
        peers: [{ name: "efficient", run: peerScheme(group, "efficient").decrypt }],
      };
    },
  },
];
