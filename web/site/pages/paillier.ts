import { paillier } from "trapdoor-wasm";
import { CipherPanels } from "../family/cipher-panels.js";
import type { KeyFamily } from "../family/key-family.js";
import { KeyPanel } from "../family/key-panel.js";
import { numbersCipher } from "../paillier/cipher.js";
import { ComputePanel } from "../paillier/compute-panel.js";
import { facts, formula, notice, panel } from "../ui/blocks.js";
import { h, mount } from "../ui/dom.js";
import { areaField, numberField, selectField } from "../ui/fields.js";

const VARIANTS: Record<string, paillier.GenerateOptions> = {
  Standard: {},
  Subgroup: { variant: "subgroup" },
  "Damgård-Jurik, s = 2": { s: 2 },
  "Damgård-Jurik, s = 3": { s: 3 },
};

const variant = selectField(
  "Variant",
  Object.keys(VARIANTS).map((name) => [name, name]),
);
const bits = numberField("Modulus", [2048, 3072, 4096], 3072, "bit");

const family: KeyFamily<paillier.PrivateKey, paillier.GenerateOptions> = {
  name: "paillier",
  choices: [variant, bits],
  options: () => ({ ...VARIANTS[variant.value], bits: Number(bits.value) }),
  sample: ({ variant, bits, s }) => ["paillier", variant, bits, s].filter(Boolean).join("-"),
  generate: (options, search) => paillier.generateKeyPair({ ...options, ...search }),
  importPrivateKey: paillier.importPrivateKey,
  importPublicKey: paillier.importPublicKey,
  describe: ({ bits, variant, s }) => ({
    Shape: `${bits} bits, ${variant}${s > 1 ? `, for numbers ${s} times as long` : ""}`,
  }),
};

const explanation = panel(
  "Why it adds",
  "half",
  h(
    "p",
    {},
    "The number m sits in an exponent, hidden by a random r. So multiplying two ciphertexts adds what they hold.",
  ),
  facts({
    Encrypt: formula("E(m) = (1 + n)^m · r^n mod n²"),
    Add: formula("E(a) · E(b) = E(a + b)"),
    Scale: formula("E(a)^k = E(k · a)"),
  }),
  notice(
    "warning",
    "The checksum catches accidents only: anyone can change an encrypted number on purpose. For a sum that can be checked, see ",
    h("a", { href: "./survey.html" }, "the survey"),
    ".",
  ),
);

const keyPanel = new KeyPanel(family);
const compute = new ComputePanel({
  publicKey: async (job) => (await keyPanel.keys(job)).publicKey,
  panels: () => panels,
});
const panels: CipherPanels = new CipherPanels({
  message: areaField("Numbers, one to a line", "19.99\n-5\n1250.10"),
  setting: [numberField("Decimal places", [0, 1, 2, 3, 4, 6, 9, 12], 2, "place")],
  maxFileBytes: [1e6, 25e6],
  between: compute.element,
  aside: explanation,
  cipher: async ({ setting }, job) =>
    numbersCipher(await keyPanel.keys(job), Number(setting), compute.code),
});
keyPanel.onChange = () => panels.refresh();
mount(keyPanel.element, panels.elements);
