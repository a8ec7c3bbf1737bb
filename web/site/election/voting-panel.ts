/** Cast ballots, honest and not. */

import { inflateBallot } from "trapdoor-wasm/insecure";
import { hint, notice, panel, row } from "../ui/blocks.js";
import { type Child, fill } from "../ui/dom.js";
import { FieldError, optionsOf, selectField, textField } from "../ui/fields.js";
import { formatBytes, formatTime } from "../ui/format.js";
import { type Job, Task, timed } from "../ui/task.js";
import type { Poll } from "./poll.js";

const CROWD = 10;

export class VotingPanel {
  readonly element: HTMLElement;
  onChange: (poll: Poll) => void = () => {};
  readonly #voter = textField("Voter", "Ada");
  readonly #choice = selectField("Votes for", []);
  readonly #task = new Task();
  /** Its own, so that casting one ballot meanwhile does not cancel it. */
  readonly #crowdTask = new Task();

  constructor(current: () => Promise<Poll>) {
    const action = (label: string, work: (poll: Poll, job: Job) => Promise<Child>, look = "") =>
      this.#task.button(label, async (job) => work(await current(), job), look);
    this.element = panel(
      "Vote",
      "step half",
      row(this.#voter.element, this.#choice.element),
      row(
        action("Cast the ballot", (poll, job) => this.#cast(poll, job), "primary"),
        this.#crowdTask.button(`Cast ${CROWD} random ballots`, async (job) =>
          this.#crowd(await current(), job),
        ),
      ),
      this.#crowdTask.element,
      hint("Or cheat, or vote twice under one name. The box takes anything: the count decides."),
      row(
        action("Cast an inflated ballot", (poll, job) => this.#inflated(poll, job), "small"),
        action("Copy someone's ballot", (poll, job) => this.#copied(poll, job), "small"),
      ),
      this.#task.element,
    );
  }

  reset({ vote }: Poll): void {
    // A first click may already be waiting for the first election.
    if (this.#choice.control.length > 0)
      for (const task of [this.#task, this.#crowdTask]) task.show();
    fill(this.#choice.control, optionsOf(vote.candidates.map((name, at) => [String(at), name])));
  }

  #submit(poll: Poll, voter: string, ballot: Uint8Array<ArrayBuffer>, { signal }: Job): void {
    signal.throwIfAborted();
    poll.submit(voter, ballot);
    this.onChange(poll);
  }

  async #cast(poll: Poll, job: Job): Promise<Child> {
    const voter = this.#voter.value.trim();
    if (!voter || voter.length > 100)
      throw new FieldError(this.#voter, "Enter a name of up to 100 characters.");
    const [ballot, time] = await timed(() => poll.vote.cast(voter, Number(this.#choice.value)));
    this.#submit(poll, voter, ballot, job);
    return notice(
      "good",
      `Encrypted and proved in ${formatTime(time)}: ${formatBytes(ballot.length)}.`,
    );
  }

  async #crowd(poll: Poll, job: Job): Promise<Child> {
    let done = 0;
    const first = poll.entries.length + 1;
    const ballots = await Promise.all(
      Array.from({ length: CROWD }, async (_, at) => {
        const voter = `Voter ${first + at}`;
        const ballot = await poll.vote.cast(
          voter,
          Math.floor(Math.random() * poll.vote.candidates.length),
          { signal: job.signal },
        );
        job.report("Voting…", ++done / CROWD);
        return { voter, ballot };
      }),
    );
    for (const { voter, ballot } of ballots) this.#submit(poll, voter, ballot, job);
    return notice("good", `${CROWD} more have voted. Not even this page kept their choices.`);
  }

  async #inflated(poll: Poll, job: Job): Promise<Child> {
    const [voter, [first]] = ["Mallory", poll.vote.candidates];
    this.#submit(poll, voter, await inflateBallot(poll.vote, voter), job);
    const votes = `1,000 votes for ${first}`;
    return notice("warning", `${voter}'s ballot holds ${votes}, and looks like any other.`);
  }

  async #copied(poll: Poll, job: Job): Promise<Child> {
    const [original] = poll.entries;
    if (!original) throw new Error("There is no ballot to copy yet.");
    this.#submit(poll, "Eve", original.ballot, job);
    return notice("warning", `Eve hands in a copy of ${original.voter}'s ballot as her own.`);
  }
}
