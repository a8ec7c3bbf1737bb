/** The sample election, or one that the visitor defines. */

import { election } from "trapdoor-wasm";
import { sampleShares } from "../../sample-keys/index.js";
import { SAMPLE_WARNING, searching } from "../family/key-panel.js";
import { button, columns, disclosure, hint, notice, panel, row, stack } from "../ui/blocks.js";
import { type Child, fill } from "../ui/dom.js";
import { areaField, FieldError, numberField, textField } from "../ui/fields.js";
import { type Job, Task } from "../ui/task.js";
import { type Dealt, Poll } from "./poll.js";
import { electionFacts } from "./results.js";

const MAX_CANDIDATES = 12;
const COUNTS = [1, 2, 3, 4, 5, 6, 7];

export class SetupPanel {
  readonly element: HTMLElement;
  onChange: (poll: Poll) => void = () => {};
  readonly #title = textField("Title", "Where shall we meet?");
  readonly #candidates = areaField("Candidates, one to a line", "Lisbon\nOslo\nKyoto");
  readonly #trustees = numberField("Share the key among", COUNTS, 5, "trustee");
  readonly #threshold = numberField("Counting takes", COUNTS, 3, "trustee");
  readonly #summary = stack();
  readonly #task = new Task();
  #current: { dealt: Dealt; poll: Poll } | undefined;
  #opened: Promise<void>;

  constructor() {
    const own = disclosure(
      "Define your own election",
      this.#title.element,
      this.#candidates.element,
      row(this.#trustees.element, this.#threshold.element),
      row(button("Deal a new key", () => this.#task.run((job) => this.#deal(job)))),
    );
    const about = hint(
      "Here one tab plays every role. In a real election the dealer, each voter and each trustee has a machine of their own.",
    );
    this.element = panel(
      "The election",
      "step",
      columns(this.#summary, stack(about, own, this.#task.element)),
    );
    this.#opened = this.#task.run(async (job) => {
      const shares = await sampleShares("election-2048");
      return this.#open({ isSample: true, shares }, job);
    });
  }

  async poll(): Promise<Poll> {
    await this.#opened;
    if (this.#current) return this.#current.poll;
    throw new Error("There is no election yet. Define one in step 1.");
  }

  /** Starts the same election again, with an empty box. */
  restart(): void {
    const dealt = this.#current?.dealt;
    if (dealt) this.#opened = this.#task.run((job) => this.#open(dealt, job));
  }

  async #deal(job: Job): Promise<Child> {
    const title = this.#title.value.trim();
    const candidates = this.#candidates.value.split("\n").flatMap((line) => line.trim() || []);
    const [trustees, threshold] = [Number(this.#trustees.value), Number(this.#threshold.value)];
    if (!title) throw new FieldError(this.#title, "Give the election a title.");
    if (candidates.length < 2 || candidates.length > MAX_CANDIDATES)
      throw new FieldError(this.#candidates, `Name from 2 to ${MAX_CANDIDATES} candidates.`);
    if (new Set(candidates).size < candidates.length)
      throw new FieldError(this.#candidates, "Two candidates have the same name.");
    if (threshold > trustees) throw new FieldError(this.#threshold, `There are only ${trustees}.`);
    const { shares } = await election.create({
      title,
      candidates,
      trustees,
      threshold,
      bits: 2048,
      ...searching(job),
    });
    return this.#open(
      { isSample: false, shares: await Promise.all(shares.map((share) => share.export())) },
      job,
    );
  }

  async #open(dealt: Dealt, { signal }: Job): Promise<undefined> {
    const poll = await Poll.open(dealt);
    signal.throwIfAborted();
    this.#current = { dealt, poll };
    fill(
      this.#summary,
      electionFacts(poll.vote),
      dealt.isSample && notice("warning", SAMPLE_WARNING),
    );
    this.onChange(poll);
  }
}
