/** Elections with secret ballots, a key shared among trustees, and a result that anyone can verify. */

import { dealShares, type TrusteeOptions, trusteeReaders } from "../paillier/generate.js";
import { importOwn } from "../paillier/import.js";
import { TrapdoorError } from "../runtime/errors.js";
import { mapInTurns } from "../runtime/turn.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { publicHalf } from "../shared/key.js";
import type { ImportOptions, KeyInput } from "../shared/key-input.js";
import { boolean, type LongCallOptions, longCall, readOptions } from "../shared/options.js";
import { Election, type Result } from "./election.js";
import { checkRules, encodeRules, ruleReaders, text } from "./rules.js";
import { Share } from "./share.js";
import type { Entry } from "./tally.js";
import {
  difference,
  readArray,
  readBase64,
  readTranscript,
  type Transcript,
  wrong,
} from "./transcript.js";

export type { Choice, Tally } from "./election.js";
export type { DecryptTallyOptions } from "./share.js";
export type { Rejection } from "./tally.js";
export type { CandidateCount } from "./transcript.js";
export type { Election, Entry, Result, Share, Transcript };

export interface CreateOptions extends TrusteeOptions {
  title: string;
  /** Up to 100 names. */
  candidates: readonly string[];
  /** Lets a voter choose from none up to this many. Without it, a voter chooses exactly one. */
  upTo?: number | undefined;
}

export interface VerifyOptions extends ImportOptions, LongCallOptions {
  /** The fingerprint that was announced. Without it, compare `result.election.fingerprint` yourself. */
  fingerprint?: string | undefined;
}

/** Deals a key for one election. This process sees the whole key, so the trustees must trust it. */
export async function create(
  options: CreateOptions,
): Promise<{ election: Election; shares: Share[] }> {
  const settings = readOptions(options, { ...ruleReaders, ...trusteeReaders });
  const rules = encodeRules(checkRules(settings, settings.bits ?? 3072));
  const encodings = await cancellable(settings.signal, () => dealShares(1, rules, settings));
  const election = new Election(publicHalf(encodings[0] as Bytes));
  return { election, shares: encodings.map((encoding) => new Share(encoding, election)) };
}

/** Reads what `election.export()` wrote. */
export async function importElection(key: KeyInput, options?: ImportOptions): Promise<Election> {
  return new Election(
    await importOwn("paillier_import_public", "election", "an election", key, options),
  );
}

/** Reads what `share.export()` wrote, and checks it against its election. */
export async function importShare(key: KeyInput, options?: ImportOptions): Promise<Share> {
  return new Share(
    await importOwn("threshold_import_share", "election", "an election key share", key, options),
  );
}

/**
 * Recomputes a whole election from its transcript, given as an object or as JSON text or bytes. It needs
 * no secret. It returns the result, or rejects with `INVALID_PROOF` if any field is wrong.
 */
export async function verify(
  transcript: Transcript | Data,
  options?: VerifyOptions,
): Promise<Result> {
  const readers = { fingerprint: text, allowWeak: boolean, ...longCall() };
  const { fingerprint, allowWeak, signal, onProgress } = readOptions(options, readers);
  const claimed = readTranscript(transcript);
  try {
    const election = await importElection(claimed.election as string, { allowWeak });
    if (fingerprint && fingerprint.trim().toLowerCase() !== election.fingerprint)
      throw wrong("it is of another election.");
    const listed = readArray(claimed.entries, "entries", (entry) => entry);
    const entries = await mapInTurns(
      listed,
      (entry, at) => ({
        voter: (entry as Entry | null)?.voter as string,
        ballot: readBase64((entry as Entry | null)?.ballot, `entries[${at}].ballot`),
      }),
      signal,
    );
    const parts = readArray(claimed.parts, "parts", readBase64);
    const tally = await election.tally(entries, { signal, onProgress });
    if (tally.closingHash !== claimed.closingHash)
      throw wrong("its entries are not the list with its closing hash.");
    const result = await election.reveal(tally, parts, { signal });
    const place = difference(result.transcript, claimed, "transcript");
    if (place) throw wrong(`${place} is not what the ballots and the parts give.`);
    return result;
  } catch (error) {
    const codes = ["INVALID_ARGUMENT", "INVALID_KEY", "NOT_ENOUGH_PARTS", "DECRYPTION_FAILED"];
    throw error instanceof TrapdoorError && codes.includes(error.code)
      ? wrong(error.message)
      : error;
  }
}
