import { signcrypt } from "trapdoor-wasm";
import type { Case, Side } from "../case.js";
import { expectSame, randomBytes } from "../inputs.js";
import { scalingCase } from "./scaling.js";

type Run = () => Promise<unknown>;

const message = randomBytes(512);
/** More keys than the cache holds, so that none of them is decoded or has a table when its turn comes. */
const STRANGERS = 300;

function keyPairs(suite: signcrypt.Suite, count: number): Promise<signcrypt.KeyPair[]> {
  return Promise.all(Array.from({ length: count }, () => signcrypt.generateKeyPair({ suite })));
}

/** Each of these people in turn signcrypts a message to the next, who opens it. */
async function exchange(suite: signcrypt.Suite, count: number): Promise<Side> {
  const people = await keyPairs(suite, count);
  let turn = 0;
  const run = async (): Promise<Uint8Array> => {
    const [alice, bob] = people.slice(turn, turn + 2) as [signcrypt.KeyPair, signcrypt.KeyPair];
    turn = (turn + 2) % count;
    const box = await alice.privateKey.signcrypt(message, bob.publicKey);
    return (await bob.privateKey.open(box, { from: alice.publicKey })).message;
  };
  expectSame(await run(), message);
  return { name: suite, run };
}

const TARGETS = {
  ristretto255: { must: 1.3, goal: 2 },
  e521: { must: 6, goal: 15 },
  "e521-kummer": {},
};

function peerCases(suite: signcrypt.Suite): Case[] {
  const targets = TARGETS[suite];
  const peer =
    suite === "ristretto255"
      ? "libsodium.js sign, seal, open, verify"
      : "noble-curves P-521 ECDSA and ECDH";
  const prepare =
    (count: number): Case["prepare"] =>
    async () => {
      const { nobleExchange, sodiumExchange } = await import("../peers/signcrypt.js");
      const send = suite === "ristretto255" ? await sodiumExchange() : nobleExchange();
      expectSame(send(message), message);
      return {
        ours: await exchange(suite, count),
        peers: [{ name: peer, run: () => send(message) }],
      };
    };
  const [id, work] = [`signcrypt/${suite}`, `Signcrypt and open, 512 bytes, ${suite}`];
  return [
    { id: `${id}/exchange`, work: `${work}, keys in use`, peer, ...targets, prepare: prepare(2) },
    {
      id: `${id}/strangers`,
      work: `${work}, each key's first use`,
      peer,
      prepare: prepare(STRANGERS),
    },
  ];
}

/** A sender's broadcast to the first `count` of these people, checked by the last of those. */
async function broadcast(people: signcrypt.KeyPair[], count: number): Promise<Run> {
  const [sender, reader] = [people[0], people[count - 1]] as [signcrypt.KeyPair, signcrypt.KeyPair];
  const keys = people.slice(0, count).map(({ publicKey }) => publicKey);
  const run = (): Promise<Uint8Array> => sender.privateKey.signcrypt(message, keys);
  const opened = await reader.privateKey.open(await run(), { from: sender.publicKey });
  expectSame(opened.message, message);
  return run;
}

const linearCase: Case = {
  id: "signcrypt/broadcast/linear",
  work: "Broadcast to 10,000 recipients, ristretto255, 2 workers",
  peer: "ten broadcasts to 1,000 each: a ratio of 1 is linear time",
  slowRounds: 3,
  async prepare() {
    const people = await keyPairs("ristretto255", 10_000);
    const [large, small] = [await broadcast(people, 10_000), await broadcast(people, 1000)];
    const tenSmall = async (): Promise<void> => {
      for (let round = 0; round < 10; round++) await small();
    };
    const settings = { workers: 2 };
    return {
      ours: { name: "10,000 recipients", settings, run: large },
      peers: [{ name: "10 times 1,000 recipients", settings, run: tenSmall }],
    };
  },
};

function workersCase(suite: signcrypt.Suite, count: number): Case {
  const work = `Broadcast to ${count} recipients, ${suite}`;
  return scalingCase(`signcrypt/broadcast/${suite}`, work, async () =>
    broadcast(await keyPairs(suite, count), count),
  );
}

/** The thesis's Table 1: milliseconds in Java on the Edwards curve, and on the Kummer line. */
const TABLE_1 = {
  generate: ["Key generation", 45.56, 6.73],
  signcrypt: ["Signcryption", 179.15, 10.51],
  "broadcast-2": ["Broadcast to 2 recipients", 158.37, 7.91],
  "broadcast-10": ["Broadcast to 10 recipients", 142.19, 5.74],
  open: ["Decryption", 403.79, 25.21],
  verify: ["Re-verification", 359.35, 19.95],
} as const;
type Step = keyof typeof TABLE_1;

async function step(name: Step, suite: signcrypt.Suite): Promise<Side> {
  const people = await keyPairs(suite, 10);
  const [alice, bob] = people as [signcrypt.KeyPair, signcrypt.KeyPair];
  const from = alice.publicKey;
  const box = await alice.privateKey.signcrypt(message, bob.publicKey);
  const { signature } = await bob.privateKey.open(box, { from });
  expectSame(await from.verify(message, signature), true);
  const runs: Record<Step, Run> = {
    generate: () => signcrypt.generateKeyPair({ suite }),
    signcrypt: () => alice.privateKey.signcrypt(message, bob.publicKey),
    "broadcast-2": await broadcast(people, 2),
    "broadcast-10": await broadcast(people, 10),
    open: () => bob.privateKey.open(box, { from }),
    verify: () => from.verify(message, signature),
  };
  return { name: suite, run: runs[name] };
}

const paperCases = Object.entries(TABLE_1).map(
  ([name, [work, edwards, kummer]]): Case => ({
    id: `paper/signcrypt/${name}`,
    work: `${work} on the Kummer line of E-521`,
    peer: "our own Edwards form",
    paper: {
      ratio: Number((edwards / kummer).toFixed(1)),
      remark: `The thesis has ${edwards} ms against ${kummer} ms${name.startsWith("broadcast") ? " per recipient" : ""}. Our Edwards form has tables for the generator and for keys in use, and our ladder has none.`,
    },
    prepare: async () => ({
      ours: await step(name as Step, "e521-kummer"),
      peers: [await step(name as Step, "e521")],
    }),
  }),
);

export const signcryptCases: Case[] = [
  ...(["ristretto255", "e521", "e521-kummer"] as const).flatMap(peerCases),
  workersCase("ristretto255", 1000),
  workersCase("e521", 320),
  linearCase,
  ...paperCases,
];
