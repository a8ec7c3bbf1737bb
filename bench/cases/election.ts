import { election, paillier } from "trapdoor-wasm";
import { inflateBallot } from "trapdoor-wasm/insecure";
import { sampleShares } from "../../web/sample-keys/index.js";
import type { Case } from "../case.js";
import { expectSame } from "../inputs.js";
import { threshold } from "../peers/paillier.js";
import { equationsCase } from "./equations.js";
import { samplePrimes } from "./paillier.js";

interface Poll {
  vote: election.Election;
  shares: election.Share[];
  entries: election.Entry[];
}

let cast: Promise<Poll> | undefined;

/** 1,000 honest ballots, 250 for each of four candidates. Casting them takes longest, so cases share them. */
function poll(): Promise<Poll> {
  cast ??= (async () => {
    const shares = await Promise.all(
      (await sampleShares("election-2048")).map((pem) => election.importShare(pem)),
    );
    const vote = (shares[0] as election.Share).publicKey;
    const entry = async (_: unknown, index: number): Promise<election.Entry> => ({
      voter: `${index}`,
      ballot: await vote.cast(`${index}`, index % 4),
    });
    return { vote, shares, entries: await Promise.all(Array.from({ length: 1000 }, entry)) };
  })();
  return cast;
}

/** Tallies with three cheats and a corrupt trustee, and checks the result and its transcript. */
async function wholeElection(
  { vote, shares, entries }: Poll,
  cheats: election.Entry[],
): Promise<void> {
  const list = [...entries, ...cheats];
  const tally = await vote.tally(list);
  const parts: Uint8Array[] = [];
  for (const share of shares.slice(0, 4))
    parts.push(await share.decryptTally(list, { closingHash: tally.closingHash }));
  parts[1]?.fill(1, 60, 70);
  const { transcript, badParts } = await vote.reveal(tally, parts);
  const { counts, rejected } = await election.verify(JSON.stringify(transcript), {
    fingerprint: vote.fingerprint,
  });
  expectSame(
    counts.map(({ votes }) => votes),
    [250, 250, 250, 250],
  );
  expectSame(
    [rejected.map(({ reason }) => reason), badParts.map(({ trustee }) => trustee)],
    ["invalid", "copied", "repeated", 2],
  );
}

export const electionCases: Case[] = [
  ...(["part", "combine"] as const).map((operation) => {
    const work =
      operation === "part"
        ? "A trustee's part with its proof"
        : "Checking and combining three parts";
    return equationsCase(
      { id: `threshold/${operation}`, work: `${work}, 2048 bits`, slowRounds: 7 },
      async () => {
        const shares = await Promise.all(
          (await sampleShares("paillier-threshold-2048"))
            .slice(0, 3)
            .map((pem) => paillier.importShare(pem)),
        );
        const [first, primes] = [shares[0] as paillier.Share, await samplePrimes(2048)];
        const ciphertext = await first.publicKey.encrypt(42);
        const parts = await Promise.all(shares.map((share) => share.decrypt(ciphertext)));
        const combine = (): Promise<bigint> => first.publicKey.combine(ciphertext, parts);
        expectSame(await combine(), 42);
        return {
          ours: operation === "part" ? () => first.decrypt(ciphertext) : combine,
          peer: (power) => threshold(power, primes)[operation],
        };
      },
    );
  }),
  {
    id: "election/batch",
    work: "Verifying 1,000 ballots as a batch, 4 candidates, 2048 bits",
    peer: "ours, one by one",
    must: 8,
    goal: 20,
    slowRounds: 5,
    async prepare() {
      const { vote, entries } = await poll();
      const oneByOne = async (): Promise<number> => {
        const start = performance.now();
        for (const entry of entries.slice(0, 50))
          expectSame((await vote.tally([entry])).accepted, 1);
        return 20 * (performance.now() - start);
      };
      return {
        ours: {
          name: "a batch",
          run: async () => expectSame((await vote.tally(entries)).accepted, 1000),
        },
        peers: [{ name: "one by one: 50 timed, times 20", selfTimed: true, run: oneByOne }],
      };
    },
  },
  {
    id: "election/whole",
    work: "1,000 ballots, three cheats and a corrupt trustee: tally, four trustees, result and audit, 2 workers",
    peer: "the same on 1 worker",
    slowRounds: 1,
    async prepare() {
      const all = await poll();
      const cheats = [
        { voter: "inflated", ballot: await inflateBallot(all.vote, "inflated") },
        { voter: "copied", ballot: (all.entries[5] as election.Entry).ballot },
        { voter: "7", ballot: await all.vote.cast("7", 0) },
      ];
      const run = (): Promise<void> => wholeElection(all, cheats);
      return {
        ours: { name: "2 workers", settings: { workers: 2 }, run },
        peers: [{ name: "1 worker", settings: { workers: 1 }, run }],
        note: () => "the counts were right, and every cheat was reported",
      };
    },
  },
];
