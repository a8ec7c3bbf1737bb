/** Switch trustees on and off, and count. */

import { TrapdoorError } from "trapdoor-wasm";
import { hint, notice, panel, row } from "../ui/blocks.js";
import { downloadButton } from "../ui/bytes.js";
import { type Child, fill } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { type Job, Task } from "../ui/task.js";
import type { Poll } from "./poll.js";
import { countChart } from "./results.js";

export class CountPanel {
  readonly element: HTMLElement;
  onClose: (poll: Poll) => void = () => {};
  onTranscript: (transcript: File) => void = () => {};
  readonly #switches = row();
  readonly #corrupt = checkbox("The first of them sends a false part");
  readonly #task = new Task();
  #present: HTMLInputElement[] = [];

  constructor(current: () => Promise<Poll>) {
    const count = this.#task.button(
      "Close and count",
      async (job) => this.#count(await current(), job),
      "primary",
    );
    this.element = panel(
      "Count",
      "step half",
      hint(
        "Each trustee who is present recounts the box, and gives a part of the total's decryption.",
      ),
      this.#switches,
      this.#corrupt.element,
      row(count),
      this.#task.element,
    );
  }

  reset({ vote }: Poll): void {
    const boxes = Array.from({ length: vote.trustees }, (_, at) =>
      checkbox(`Trustee ${at + 1}`, true),
    );
    if (this.#present.length > 0) this.#task.show();
    this.#present = boxes.map(({ control }) => control);
    fill(
      this.#switches,
      boxes.map(({ element }) => element),
    );
  }

  async #count(poll: Poll, job: Job): Promise<Child> {
    const present = this.#present
      .flatMap(({ checked }, at) => (checked ? at + 1 : []))
      .map((trustee, at) => ({ trustee, corrupt: at === 0 && this.#corrupt.control.checked }));
    const tally = await poll.close(job);
    job.signal.throwIfAborted();
    this.onClose(poll);
    const result = await poll.reveal(tally, present, job).catch((error) => {
      if (!(error instanceof TrapdoorError && error.code === "NOT_ENOUGH_PARTS")) throw error;
      const honest = present.filter(({ corrupt }) => !corrupt).length;
      const needed = formatCount(poll.vote.threshold, "honest trustee");
      throw new Error(`The total stays secret. It takes ${needed}, and ${honest} took part.`);
    });
    job.signal.throwIfAborted();
    const transcript = new File(
      [JSON.stringify(result.transcript, null, 2)],
      "election-transcript.json",
    );
    this.onTranscript(transcript);
    return [
      countChart(result),
      result.badParts.map(({ trustee }) =>
        notice("warning", `Trustee ${trustee}'s part failed its proof, and was left out.`),
      ),
      row(downloadButton("Download the transcript", transcript.name, () => transcript)),
    ];
  }
}
