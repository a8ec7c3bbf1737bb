/** The survey of threshold decryption, elections and verifiable sums. */

import { election, paillier, verifiable } from "trapdoor-wasm";
import { copies, importKey, type Key, privateText, type Survey } from "./script.js";

const TRUSTEES = { trustees: 3, threshold: 2 };

/** The texts of two shares. */
async function shareTexts(
  { key }: Survey,
  deal: () => Promise<{ shares: Key[] }>,
): Promise<[string, string]> {
  return JSON.parse(
    await key(async () =>
      JSON.stringify(await Promise.all((await deal()).shares.map((share) => share.export()))),
    ),
  );
}

export async function surveyThreshold(survey: Survey): Promise<void> {
  const { time, bits } = survey;
  const deal = (): Promise<paillier.ThresholdKeys> =>
    paillier.generateThresholdKeys({ bits, ...TRUSTEES });
  const [first, second] = await shareTexts(survey, deal);
  const share = await importKey(
    survey,
    { ...paillier, importPrivateKey: paillier.importShare },
    first,
  );
  const c = await share.publicKey.encrypt(42);
  const parts = [
    await time("decrypt", () => share.decrypt(c)),
    await (await paillier.importShare(second)).decrypt(c),
  ];
  await time("combine", () => share.publicKey.combine(c, parts));
  if (survey.thorough) await time("generateThresholdKeys", deal);
}

export async function surveyElection(survey: Survey): Promise<void> {
  const { time, scale, bits } = survey;
  const rules = { title: "Survey", candidates: ["Yes", "No"] };
  const [first, second] = await shareTexts(survey, () =>
    election.create({ bits, ...rules, ...TRUSTEES }),
  );
  const share = await election.importShare(first);
  const [vote, text] = [share.publicKey, await share.publicKey.export()];
  await time("importElection", () => election.importElection(text));
  const entry = { voter: "voter", ballot: await time("cast", () => vote.cast("voter", 0)) };
  // A repeated ballot costs as much to check as a new one.
  await scale("tally of #", [4, 256], (count) => () => vote.tally(copies(count, entry)));
  const entries = copies(4, entry);
  const tally = await vote.tally(entries);
  const part = (trustee: election.Share): Promise<Uint8Array> =>
    trustee.decryptTally(entries, { closingHash: tally.closingHash });
  const parts = [
    await time("decryptTally of 4", () => part(share)),
    await part(await election.importShare(second)),
  ];
  const { transcript } = await time("reveal", () => vote.reveal(tally, parts));
  await time("verify", () => election.verify(transcript));
}

export async function surveyVerifiable(survey: Survey): Promise<void> {
  const { time, scale, bits, thorough } = survey;
  const generate = (): Promise<verifiable.KeyPair> => verifiable.generateKeyPair({ bits });
  const key = await importKey(survey, verifiable, await survey.key(() => privateText(generate())));
  const writer = await time("createDataset", () => key.createDataset());
  await time("append", () => writer.append(42));
  let made!: verifiable.EncryptedDataset;
  await scale("encryptDataset of #", [2, 32], (count) => async () => {
    made = await key.encryptDataset(copies(count, 42));
  });
  const query = { dataset: made.id, weights: made.rows.map((_, index) => 999 - 70 * index) };
  const rows = `${made.rows.length} rows`;
  const result = await time(`evaluate ${rows}`, () =>
    key.publicKey.evaluate(made.rows, query.weights),
  );
  await time(`verify ${rows}`, () => key.publicKey.verify(result, query));
  await time(`decrypt ${rows}`, () => key.decrypt(result, query));
  if (thorough) await time("generateKeyPair", generate);
}
