/** Sign some text, and check a signature. */

import { hint, notice, panel, row } from "../ui/blocks.js";
import { type Bytes, fromBase64, toBase64 } from "../ui/bytes.js";
import { areaField, textField } from "../ui/fields.js";
import { formatBytes } from "../ui/format.js";
import { type Job, Task } from "../ui/task.js";

export interface Signer {
  about: string;
  sign(text: string, job: Job): Promise<Bytes>;
  verify(text: string, signature: Bytes, job: Job): Promise<boolean>;
}

export function signaturePanel(signer: Signer): HTMLElement {
  const statement = textField("Statement", "I owe you 10 euros.");
  const signature = areaField("Signature, in base64");
  const task = new Task();
  const sign = task.button("Sign", async (job) => {
    const bytes = await signer.sign(statement.value, job);
    job.signal.throwIfAborted();
    signature.value = toBase64(bytes);
    return hint(`Signed in ${formatBytes(bytes.length)}. Verify it, then change the statement.`);
  });
  const verify = task.button("Verify", async (job) => {
    const bytes = await signature.blame(() => {
      if (!signature.value) throw new Error("Sign something first, or paste a signature here.");
      return fromBase64(signature.value);
    });
    return (await signer.verify(statement.value, bytes, job))
      ? notice("good", "Valid: this key signed exactly this statement.")
      : notice("bad", "Not valid for this statement and this key.");
  });
  const fields = [statement.element, signature.element];
  return panel("Signatures", "half", hint(signer.about), fields, row(sign, verify), task.element);
}
