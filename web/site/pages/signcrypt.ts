import { signcrypt } from "trapdoor-wasm";
import { CipherPanels } from "../family/cipher-panels.js";
import type { KeyFamily } from "../family/key-family.js";
import { KeyPanel, privateHalf } from "../family/key-panel.js";
import { signaturePanel } from "../family/signature-panel.js";
import { signcryptCipher } from "../signcrypt/cipher.js";
import { jointPanel } from "../signcrypt/joint-panel.js";
import { mount } from "../ui/dom.js";
import { numberField, selectField } from "../ui/fields.js";

/** A box is held in memory whole. */
const MAX_FILE_BYTES: [number, number] = [100e6, 101e6];

const SUITES: Record<signcrypt.Suite, string> = {
  ristretto255: "ristretto255",
  e521: "E-521",
  "e521-kummer": "E-521, Kummer line",
};

/** The sender's panel and the recipient's each show the suite, and the two stay alike. */
const suites = [0, 1].map(() => selectField("Suite", Object.entries(SUITES)));
const [sender, recipient] = suites.map((suite, index) => {
  const family: KeyFamily<signcrypt.PrivateKey, signcrypt.GenerateOptions> = {
    name: "signcrypt",
    choices: [suite],
    options: () => ({ suite: suite.value as signcrypt.Suite }),
    generate: (options) => signcrypt.generateKeyPair(options),
    importPrivateKey: signcrypt.importPrivateKey,
    importPublicKey: signcrypt.importPublicKey,
    describe: (key) => ({ Suite: SUITES[key.suite] }),
  };
  return new KeyPanel(family, index ? "Recipient's key" : "Sender's key", "step half");
}) as [KeyPanel<signcrypt.PrivateKey>, KeyPanel<signcrypt.PrivateKey>];

const panels = new CipherPanels({
  verbs: ["Signcrypt", "Open"],
  setting: [numberField("Send to", [1, 3, 10, 100, 1000], 1, "recipient")],
  maxFileBytes: MAX_FILE_BYTES,
  aside: [
    signaturePanel({
      about: "The sender's key also signs on its own: Schnorr, or qDSA on the Kummer line.",
      sign: async (text, job) => privateHalf(await sender.keys(job), "the sender's").sign(text),
      verify: async (text, signature, job) =>
        (await sender.keys(job)).publicKey.verify(text, signature),
    }),
    jointPanel(),
  ],
  cipher: async ({ label, setting = "1" }, job) =>
    signcryptCipher({
      sender: await sender.keys(job),
      recipient: await recipient.keys(job),
      audience: Number(setting),
      label,
    }),
});

for (const [index, { control }] of suites.entries()) {
  control.addEventListener("change", () => {
    for (const suite of suites) suite.value = control.value;
    void (index ? sender : recipient).suggest();
  });
}
sender.onChange = recipient.onChange = () => panels.refresh();
mount(sender.element, recipient.element, panels.elements);
