/** One run of an election: its ballot box, and then its count. */

import { election } from "trapdoor-wasm";
import { type Bytes, flipped } from "../ui/bytes.js";
import { formatCount } from "../ui/format.js";
import { following, type Job } from "../ui/task.js";

const MAX_BALLOTS = 2000;

export interface Dealt {
  isSample: boolean;
  /** Exported. A share object serves one list of ballots only, so each run imports them anew. */
  shares: string[];
}

export interface Attendance {
  /** Counted from 1. */
  trustee: number;
  corrupt: boolean;
}

export class Poll {
  readonly vote: election.Election;
  readonly entries: { voter: string; ballot: Bytes }[] = [];
  tally: election.Tally | undefined;
  readonly #shares: election.Share[];
  readonly #parts = new Map<number, Bytes>();
  #closed = false;

  private constructor(shares: election.Share[]) {
    this.#shares = shares;
    this.vote = (shares[0] as election.Share).publicKey;
  }

  static async open({ shares }: Dealt): Promise<Poll> {
    return new Poll(await Promise.all(shares.map((share) => election.importShare(share))));
  }

  submit(voter: string, ballot: Bytes): void {
    if (this.#closed)
      throw new Error(
        "The box is closed, since a second count would reveal the new votes. Empty it to start again.",
      );
    if (this.entries.length === MAX_BALLOTS)
      throw new Error(`This page takes up to ${formatCount(MAX_BALLOTS, "ballot")}.`);
    this.entries.push({ voter, ballot });
  }

  async close(job: Job): Promise<election.Tally> {
    if (this.entries.length === 0) throw new Error("The box is empty. Cast some ballots first.");
    this.#closed = true;
    this.tally ??= await this.vote.tally(this.entries, following(job, "Checking the ballots…"));
    return this.tally;
  }

  async reveal(tally: election.Tally, present: Attendance[], job: Job): Promise<election.Result> {
    const parts: Bytes[] = [];
    for (const { trustee, corrupt } of present) {
      const options = {
        closingHash: tally.closingHash,
        ...following(job, `Trustee ${trustee} recounts…`),
      };
      const share = this.#shares[trustee - 1] as election.Share;
      const part = this.#parts.get(trustee) ?? (await share.decryptTally(this.entries, options));
      this.#parts.set(trustee, part);
      parts.push(corrupt ? flipped(part, 200) : part);
    }
    return this.vote.reveal(tally, parts, following(job, "Checking the trustees' proofs…"));
  }
}
