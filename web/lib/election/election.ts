import { type BadPart, combine, readParts } from "../paillier/parts.js";
import { type Space, spaceOf } from "../paillier/space.js";
import { proofBytes, prove } from "../paillier/statement.js";
import { here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { mapInTurns } from "../runtime/turn.js";
import { type Bytes, type Data, toHex } from "../shared/bytes.js";
import { PublicKeyBase } from "../shared/key.js";
import { type LongCallOptions, longCall, readOptions } from "../shared/options.js";
import { COUNT_BITS, decodeRules, type Rules, readChoice, statementOf, text } from "./rules.js";
import {
  type ClosedList,
  type Count,
  closeList,
  count,
  type Entry,
  type Rejection,
} from "./tally.js";
import { type CandidateCount, FORMAT, type Transcript, VERSION } from "./transcript.js";

/** A candidate's name or position, or a list of them. */
export type Choice = string | number | Iterable<string | number>;

/** The counted ballots, still encrypted. */
export interface Tally {
  /** 64 hex digits that identify the list of entries. Publish it, and give it to the trustees. */
  readonly closingHash: string;
  /** How many ballots count. */
  readonly accepted: number;
  readonly rejected: readonly Rejection[];
}

export interface Result extends Tally {
  readonly election: Election;
  /** In the order of the candidates. */
  readonly counts: CandidateCount[];
  /** The parts that were left out because their proofs fail. */
  readonly badParts: BadPart[];
  /** Publish it with `JSON.stringify`. `election.verify` checks it. */
  readonly transcript: Transcript;
}

const tallies = new WeakMap<Tally, { id: string; list: ClosedList; counted: Count }>();

export let electionSpace: (election: Election) => Space;

/** An election's public key, with its title, candidates and rule. */
export class Election extends PublicKeyBase implements Rules {
  readonly #space: Space;
  readonly title: string;
  readonly candidates: readonly string[];
  /** The most candidates on one ballot, or `undefined` where a voter chooses exactly one. */
  readonly upTo: number | undefined;
  /** How many trustees share the private key. */
  readonly trustees: number;
  /** How many of them it takes to reveal the counts. */
  readonly threshold: number;
  /** The length of the key's modulus. */
  readonly bits: number;
  /** The length of every valid ballot. */
  readonly ballotBytes: number;

  static {
    electionSpace = (election) => election.#space;
  }

  constructor(encoding: Bytes) {
    super(encoding);
    const space = spaceOf(encoding);
    const { title, candidates, upTo } = decodeRules(space.purpose, space.bits);
    this.#space = space;
    this.title = title;
    this.candidates = candidates;
    this.upTo = upTo;
    this.trustees = space.trustees;
    this.threshold = space.threshold;
    this.bits = space.bits;
    this.ballotBytes = proofBytes(space, statementOf(this));
    Object.freeze(this);
  }

  /** An encrypted ballot, with a proof that it follows the rule. It counts only for this voter in this election. */
  async cast(
    voter: string,
    choice: Choice,
    options?: Pick<LongCallOptions, "signal">,
  ): Promise<Bytes> {
    const { signal } = readOptions(options, { signal: longCall().signal });
    const context = new TextEncoder().encode(text(voter, "the voter's id"));
    const plaintexts = readChoice(this, choice, this.#space.plainBytes);
    return (
      await prove(this.#space, statementOf(this), plaintexts, context, signal).finally(() =>
        plaintexts.fill(0),
      )
    ).proof;
  }

  /** Checks every ballot, and adds up each voter's first valid one. */
  async tally(entries: Iterable<Entry>, options?: LongCallOptions): Promise<Tally> {
    const settings = readOptions(options, longCall());
    const list = await closeList(this.#space, this.ballotBytes, entries, settings.signal);
    const counted = await count(this.#space, this, list, settings);
    const tally = Object.freeze(summary(list, counted));
    tallies.set(tally, { id: this.fingerprint, list, counted });
    return tally;
  }

  /** Checks the trustees' parts, and reveals the counts if enough of them are good. */
  async reveal(tally: Tally, parts: Iterable<Data>, options?: LongCallOptions): Promise<Result> {
    const found = tallies.get(tally);
    if (found?.id !== this.fingerprint) {
      throw new TrapdoorError(
        "INVALID_ARGUMENT",
        "Expected the very object that this election's tally() returned.",
      );
    }
    const [{ list, counted }, badParts] = [found, [] as BadPart[]];
    const settings = readOptions(options, longCall());
    const { plaintext, used } = await combine(
      this.#space,
      { ...counted, context: list.closingHash },
      readParts(parts),
      { ...settings, onBadPart: (part) => badParts.push(part) },
    );
    const counts = (): CandidateCount[] =>
      this.candidates.map((candidate, at) => ({
        candidate,
        votes: Number(BigInt.asUintN(COUNT_BITS, plaintext >> BigInt(COUNT_BITS * at))),
      }));
    const votes = counts().reduce((sum, each) => sum + each.votes, 0);
    if (this.upTo ? votes > this.upTo * counted.accepted : votes !== counted.accepted) {
      throw new TrapdoorError(
        "INVALID_KEY",
        "The counts do not add up to the ballots, so this election's key was not dealt honestly.",
      );
    }
    const entries = await mapInTurns(
      list.entries,
      ({ voter, proof }) => ({
        voter,
        ballot: here().call("base64_encode", proof),
      }),
      settings.signal,
    );
    const transcript: Transcript = {
      format: FORMAT,
      version: VERSION,
      election: this.toJSON(),
      entries,
      ...summary(list, counted),
      parts: used.map((part) => here().call("base64_encode", part)),
      counts: counts(),
    };
    return { election: this, ...summary(list, counted), counts: counts(), badParts, transcript };
  }
}

/** A copy, so that what callers do with it changes no other. */
function summary(
  { closingHash }: ClosedList,
  { accepted, rejected }: Count,
): Tally & { rejected: Rejection[] } {
  return { closingHash: toHex(closingHash), accepted, rejected: structuredClone(rejected) };
}
