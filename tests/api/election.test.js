import { election, paillier } from "trapdoor-wasm";
import { inflateBallot } from "trapdoor-wasm/insecure";
import { describe, expect, test } from "vitest";
import { transcript as hash, readContainer, writeContainer } from "../reference/container.js";
import * as reference from "../reference/paillier.js";
import { readProof, verifyProof } from "../reference/proof.js";
import { expectError, flipped, utf8 } from "../support/helpers.js";
import { WEAK } from "../support/paillier.js";

const allowWeak = { allowWeak: true };
const options = {
  ...WEAK,
  title: "Lunch",
  candidates: ["Pizza", "Sushi", "Crêpes", "Salad"],
  trustees: 5,
  threshold: 3,
};
const { election: vote, shares } = await election.create(options);
const cast = async (where, voter, choice) => ({ voter, ballot: await where.cast(voter, choice) });
const honest = await Promise.all(
  Array.from({ length: 20 }, (_, index) => cast(vote, `voter ${index}`, index % 3)),
);
const entries = [
  { voter: "copycat", ballot: honest[0].ballot },
  ...honest,
  { voter: "cheat", ballot: await inflateBallot(vote, "cheat") },
  await cast(vote, "voter 1", "Salad"),
  await cast(vote, "cheat", "Cre\u0302pes"),
];
const tally = await vote.tally(entries);
const { closingHash } = tally;
const parts = await Promise.all(
  shares.slice(0, 4).map((share) => share.decryptTally(entries, { closingHash })),
);
const result = await vote.reveal(tally, parts.with(1, flipped(parts[1], 60)));

test("cheats and a corrupt trustee are reported, and the tally stands", async () => {
  expect(result.counts.map(({ votes }) => votes)).toEqual([7, 7, 7, 0]);
  expect(result).toMatchObject({ accepted: 21, badParts: [{ index: 1, trustee: 2 }] });
  expect(result.rejected).toEqual([
    { index: 0, voter: "copycat", reason: "copied" },
    { index: 21, voter: "cheat", reason: "invalid" },
    { index: 22, voter: "voter 1", reason: "repeated" },
  ]);
  await expectError(vote.reveal(tally, parts.slice(2)), "NOT_ENOUGH_PARTS");
});

test("the reference reaches the same result from the transcript", async () => {
  const key = reference.readPublicKey(await vote.export("der"));
  const [counted, lists] = [new Set(), [[1n, 2n ** 20n, 2n ** 40n, 2n ** 60n]]];
  let [chain, product] = [hash("trapdoor election", key.fingerprint), 1n];
  for (const { voter, ballot } of result.transcript.entries) {
    const bytes = Buffer.from(ballot, "base64url");
    chain = hash("trapdoor election entry", chain, voter, hash("trapdoor election ballot", bytes));
    const proof = readProof(key, bytes, 1);
    if (counted.has(voter) || !verifyProof(key, lists, voter, proof)) continue;
    counted.add(voter);
    product = (product * proof.pieces[0]) % key.cipher;
  }
  const used = result.transcript.parts.map((part) => Buffer.from(part, "base64url"));
  expect(chain.toString("hex")).toBe(closingHash);
  expect(used.map((part) => reference.verifyPart(key, product, chain, part))).toEqual([
    true,
    true,
    true,
  ]);
  expect(reference.combine(key, used)).toBe(7n + 7n * 2n ** 20n + 7n * 2n ** 40n);
});

describe("a transcript", () => {
  const text = JSON.stringify(result.transcript, null, 1);

  test("verifies as an object, as text and as a saved file", async () => {
    const reordered = Object.fromEntries(Object.entries(result.transcript).reverse());
    for (const input of [reordered, text, utf8(`\ufeff${text.replaceAll("\n", "\r\n")}`)]) {
      const verified = await election.verify(input, {
        ...allowWeak,
        fingerprint: vote.fingerprint,
      });
      expect([verified.counts, verified.rejected, verified.election.title]).toEqual([
        result.counts,
        result.rejected,
        "Lunch",
      ]);
    }
    await expectError(election.verify(text), "WEAK_KEY");
    await expectError(
      election.verify(text, { ...allowWeak, fingerprint: "0".repeat(64) }),
      "INVALID_PROOF",
      /another election/,
    );
    for (const input of [text.slice(0, -9), "null", "[]", ""])
      await expectError(election.verify(input), "INVALID_PROOF");
  });

  /** Every value that differs from `value` by one changed, dropped, added or moved field. */
  function* changes(value) {
    yield null;
    if (typeof value === "number") yield* [value + 1, `${value}`];
    if (typeof value === "string") {
      const middle = value.length >> 1;
      yield* [
        `${value} `,
        value.slice(0, middle) + (value[middle] === "a" ? "b" : "a") + value.slice(middle + 1),
      ];
    }
    if (typeof value !== "object") return;
    if (Array.isArray(value)) yield* [value.slice(1), [...value, value[0]], value.toReversed()];
    else yield { ...value, extra: 1 };
    for (const name of Object.keys(value)) {
      for (const changed of changes(value[name]))
        yield Array.isArray(value) ? value.with(name, changed) : { ...value, [name]: changed };
    }
  }

  test("fails if any field is changed", async () => {
    const all = [...changes(result.transcript)].slice(1);
    expect(all.length).toBeGreaterThan(250);
    for (const changed of all)
      await expectError(election.verify(changed, allowWeak), /INVALID_PROOF|UNSUPPORTED_VERSION/);
  });
});

test("a trustee decrypts one agreed list, and nothing else", async () => {
  const share = await election.importShare(await shares[4].export(), allowWeak);
  await expectError(
    share.decryptTally(entries.slice(1), { closingHash }),
    "INVALID_PROOF",
    /closing hash/,
  );
  await expectError(share.decryptTally(entries), "INVALID_ARGUMENT", /closingHash/);
  const single = honest.slice(0, 1);
  const small = await vote.tally(single);
  const attempts = await Promise.allSettled([
    share.decryptTally(single, { closingHash: small.closingHash }),
    share.decryptTally(entries, { closingHash }),
  ]);
  expect(attempts.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await expectError(vote.reveal(small, parts), "NOT_ENOUGH_PARTS");
  expect(share.decrypt).toBeUndefined();
  await expectError(
    paillier.importShare(await share.export(), allowWeak),
    "INVALID_KEY",
    /election key share/,
  );
});

test("up to k candidates, with ballots that count in no other election", async () => {
  const made = await election.create({ ...options, upTo: 2, trustees: 1, threshold: 1 });
  const several = await election.importElection(await made.election.export(), allowWeak);
  const list = await Promise.all(
    [[0, 3], ["Salad"], [], new Set([3, 1])].map((choice, index) =>
      cast(several, `${index}`, choice),
    ),
  );
  list.push(
    honest[0],
    { voter: "cheat", ballot: await inflateBallot(several, "cheat", 1) },
    { voter: "junk", ballot: new Uint8Array(99_999) },
  );
  const counted = await several.tally(list);
  const { counts, transcript } = await several.reveal(counted, [
    await made.shares[0].decryptTally(list, { closingHash: counted.closingHash }),
  ]);
  expect([counts.map(({ votes }) => votes), counted.rejected.map(({ index }) => index)]).toEqual([
    [1, 1, 0, 3],
    [4, 5, 6],
  ]);
  expect((await election.verify(transcript, allowWeak)).accepted).toBe(4);
  expect([transcript.entries[6].ballot, list[0].ballot.length]).toEqual(["", several.ballotBytes]);
  const key = reference.readPublicKey(await several.export("der"));
  expect(
    verifyProof(
      key,
      [...new Array(4).fill([0n, 1n]), [0n, 1n, 2n]],
      "0",
      readProof(key, list[0].ballot, 4),
    ),
  ).toBe(true);
  for (const choice of [
    [0, 1, 2],
    [1, 1],
  ])
    await expectError(several.cast("x", choice), "INVALID_ARGUMENT", /up to 2/);
  await expectError(several.reveal(tally, parts), "INVALID_ARGUMENT");
});

test("an election with no ballots has a result", async () => {
  const empty = await election.create({ ...options, trustees: 1, threshold: 1 });
  const counted = await empty.election.tally([]);
  const { transcript } = await empty.election.reveal(counted, [
    await empty.shares[0].decryptTally([], { closingHash: counted.closingHash }),
  ]);
  expect((await election.verify(transcript, allowWeak)).counts.map(({ votes }) => votes)).toEqual([
    0, 0, 0, 0,
  ]);
});

test("bad choices, ids and rules are refused", async () => {
  for (const choice of [4, -1, 0.5, "Soup", [], [0, 1], undefined])
    await expectError(vote.cast("x", choice), "INVALID_ARGUMENT");
  for (const voter of ["", 7, "\ud800"]) await expectError(vote.cast(voter, 0), "INVALID_ARGUMENT");
  await expectError(
    vote.tally(result.transcript.entries),
    "INVALID_ARGUMENT",
    /entries\[0\].ballot.*base64/,
  );
  for (const change of [
    { candidates: ["a"] },
    { candidates: ["a", "a "] },
    { upTo: 5 },
    { title: undefined },
  ]) {
    await expectError(election.create({ ...options, ...change }), "INVALID_ARGUMENT");
  }
  const many = (length) => Array.from({ length }, (_, index) => `${index}`);
  await expectError(
    election.create({ ...options, candidates: many(26) }),
    "LIMIT_EXCEEDED",
    /at most 25/,
  );
  await expectError(
    election.create({ ...options, bits: 3072, candidates: many(101) }),
    "LIMIT_EXCEEDED",
  );
});

test("an election's rules have one encoding", async () => {
  const { kind, fields } = readContainer(await vote.export("der"));
  const withRules = (json) =>
    election.importElection(writeContainer(kind, fields.with(4, utf8(json))), allowWeak);
  const rules = '"title":"a","candidates":["b","c"]';
  expect((await withRules(`{${rules}}`)).title).toBe("a");
  for (const json of [`{"title":"z",${rules}}`, `{ ${rules}}`, `\ufeff{${rules}}`])
    await expectError(withRules(json), "INVALID_KEY", /rules are damaged/);
});
