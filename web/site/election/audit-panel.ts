/** Verify a transcript, from this page or from anywhere. */

import { election } from "trapdoor-wasm";
import { hint, notice, panel, row } from "../ui/blocks.js";
import { bytesOf } from "../ui/bytes.js";
import { type Child, h } from "../ui/dom.js";
import { FileField, textField } from "../ui/fields.js";
import { formatTime } from "../ui/format.js";
import { following, type Job, Task, timed } from "../ui/task.js";
import { countChart, electionFacts } from "./results.js";

const MAX_TRANSCRIPT_BYTES = 50e6;

export class AuditPanel {
  readonly element: HTMLElement;
  readonly #upload = new FileField("Transcript", MAX_TRANSCRIPT_BYTES);
  readonly #fingerprint = textField("Announced fingerprint (optional)");
  readonly #task = new Task();

  constructor() {
    const verify = this.#task.button("Verify the transcript", (job) =>
      this.#upload.blame(() => this.#verify(job)),
    );
    this.#upload.onChoose(() => verify.click());
    this.element = panel(
      "Verify",
      "step half",
      hint("Anyone can recheck every proof and the count from the transcript, with no secret."),
      this.#upload.element,
      this.#fingerprint.element,
      row(verify),
      this.#task.element,
    );
  }

  offer(transcript: File): void {
    this.#upload.file = transcript;
    this.#task.show();
  }

  async #verify(job: Job): Promise<Child> {
    const fingerprint = this.#fingerprint.value.trim() || undefined;
    const bytes = await bytesOf(this.#upload.file);
    const [result, time] = await timed(() =>
      election.verify(bytes, { fingerprint, ...following(job, "Verifying…") }),
    );
    const caveat = !fingerprint && " Check that its fingerprint is the one that was announced.";
    return [
      notice("good", h("b", {}, "Verified"), ` in ${formatTime(time)}.`, caveat),
      electionFacts(result.election),
      countChart(result),
    ];
  }
}
