import { engine, paillier } from "trapdoor-wasm";
import { sampleKey } from "../../web/sample-keys/index.js";
import type { Case, CaseInfo, Side } from "../case.js";
import type { Input } from "../start-up/program.js";

const SUMO_KILOBYTES = 188;
const MOST_KILOBYTES = 300;

async function input(): Promise<Input> {
  const privatePem = await sampleKey("paillier-2048");
  const key = await paillier.importPrivateKey(privatePem);
  const { lambda, mu, publicKey } = await key.export("paillier-bigint");
  const numbers = { n: `${publicKey.n}`, lambda: `${lambda}`, mu: `${mu}` };
  return {
    message: "x".repeat(512),
    kernel: (await engine()).kernel,
    paillier: { ...numbers, publicPem: await key.publicKey.export(), privatePem },
  };
}

/** `ours` and `theirs` are programs of bench/start-up. */
function startUpCase(info: CaseInfo, ours: string, theirs: string): Case {
  return {
    ...info,
    slowRounds: 15,
    needsHost: true,
    async prepare(host) {
      const json = JSON.stringify(await input());
      const side = (name: string, program: string): Side => ({
        name,
        selfTimed: true,
        run: () => host("startUp", program, json),
      });
      const [peer = ""] = info.peer.split(",");
      return { ours: side("trapdoor-wasm", ours), peers: [side(peer, theirs)] };
    },
  };
}

export const firstVisitCases: Case[] = [
  startUpCase(
    {
      id: "first-visit/start-up/cramer-shoup",
      work: "From import to a new Cramer-Shoup key's first encryption, in a fresh Chromium with a local server",
      peer: "libsodium.js, a key pair and a sealed box",
      must: 1,
      goal: 2,
    },
    "cramer-shoup",
    "sodium-box",
  ),
  startUpCase(
    {
      id: "first-visit/start-up/signcrypt",
      work: "From import to two new keys' first signcrypted box",
      peer: "libsodium.js, two key pairs, sign and seal",
    },
    "signcrypt",
    "sodium-signed",
  ),
  startUpCase(
    {
      id: "first-visit/start-up/paillier",
      work: "From import to a stored Paillier key's first encryption, 2048 bits",
      peer: "paillier-bigint",
    },
    "paillier",
    "paillier-bigint",
  ),
  {
    id: "first-visit/download",
    work: "The gzipped download: every family, one build and the worker, bundled and minified",
    peer: "libsodium.js sumo, by its stated size",
    must: SUMO_KILOBYTES / MOST_KILOBYTES,
    goal: 1,
    slowRounds: 1,
    unit: "kB",
    needsHost: true,
    async prepare(host) {
      const { kernel } = await engine();
      return {
        ours: { name: "trapdoor-wasm", selfTimed: true, run: () => host("download", kernel) },
        peers: [
          { name: "libsodium.js sumo, as stated", selfTimed: true, run: () => SUMO_KILOBYTES },
        ],
      };
    },
  },
];
