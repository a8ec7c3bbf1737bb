import { trusteeOf } from "../paillier/share.js";
import { call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Bytes, toHex } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { PrivateKeyBase, publicHalf, withKey } from "../shared/key.js";
import { type LongCallOptions, longCall, readOptions, required } from "../shared/options.js";
import { Election, electionSpace } from "./election.js";
import { text } from "./rules.js";
import { closeList, count, type Entry } from "./tally.js";

export interface DecryptTallyOptions extends LongCallOptions {
  /** The hash of the list that everyone agreed on when the election closed. */
  closingHash: string;
}

/** One trustee's share of an election's key. It decrypts a tally that it has computed itself, and nothing else. */
export class Share extends PrivateKeyBase<Election> {
  /** Counted from 1. */
  readonly trustee: number;
  /** The closing hash that a part was released for. */
  #released: string | undefined;

  constructor(encoding: Bytes, election = new Election(publicHalf(encoding))) {
    super(encoding, election);
    this.trustee = trusteeOf(encoding);
    Object.freeze(this);
  }

  /**
   * Recomputes the tally, and returns this trustee's part of its decryption. Two tallies of slightly
   * different lists would reveal the votes that differ, so a second list is refused.
   */
  decryptTally(entries: Iterable<Entry>, options: DecryptTallyOptions): Promise<Bytes> {
    return withKey(this, async (share) => {
      const { closingHash, ...settings } = readOptions(options, {
        closingHash: text,
        ...longCall(),
      });
      const [agreed, space] = [
        required(closingHash, "closingHash").trim().toLowerCase(),
        electionSpace(this.publicKey),
      ];
      const list = await closeList(space, this.publicKey.ballotBytes, entries, settings.signal);
      if (toHex(list.closingHash) !== agreed) {
        throw new TrapdoorError(
          "INVALID_PROOF",
          "The entries are not the list with this closing hash: one was added, dropped, moved or changed.",
        );
      }
      const { number } = await count(space, this.publicKey, list, settings);
      this.#released ??= agreed;
      if (this.#released !== agreed) {
        throw new TrapdoorError(
          "INVALID_ARGUMENT",
          "This trustee has already released a part for another list. A second tally would reveal votes.",
        );
      }
      return cancellable(settings.signal, () =>
        run(call("threshold_part", share, number, list.closingHash)),
      );
    });
  }
}
