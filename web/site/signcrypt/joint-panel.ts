/** A box that opens only when every member takes part. */

import { signcrypt } from "trapdoor-wasm";
import { hint, notice, panel, row } from "../ui/blocks.js";
import { checkbox, textField } from "../ui/fields.js";
import { formatBytes, formatCount } from "../ui/format.js";
import { Task } from "../ui/task.js";

const ABOUT =
  "A joint box is for a group, and opens only with a proven share from every member. This one is on ristretto255, with keys made for the occasion. Try it with one member away.";

export function jointPanel(): HTMLElement {
  const secret = textField("The group's secret", "The safe's code is 31-41-59.");
  const present = ["Bob", "Carol", "Dave"].map((name) => checkbox(`${name} gives a share`, true));
  const task = new Task();
  const run = task.button("Seal it, and open it together", async () => {
    const sender = await signcrypt.generateKeyPair();
    const members = await Promise.all(present.map(() => signcrypt.generateJointKeyPair()));
    const group = members.map(({ publicKey }) => publicKey);
    const box = await sender.privateKey.signcryptJointly(secret.value, group);
    const shares = await Promise.all(
      members
        .filter((_, index) => present[index]?.control.checked)
        .map(({ privateKey }) => privateKey.share(box, group)),
    );
    const { message } = await signcrypt.openJointly(box, group, shares, { from: sender.publicKey });
    const how = `${formatCount(shares.length, "share")} opened a box of ${formatBytes(box.length)}`;
    return notice("good", `${how}: ${new TextDecoder().decode(message)}`);
  });
  const members = row(present.map(({ element }) => element));
  return panel("All together", "", hint(ABOUT), secret.element, members, row(run), task.element);
}
