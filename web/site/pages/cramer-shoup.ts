import { cramerShoup } from "trapdoor-wasm";
import { CipherPanels } from "../family/cipher-panels.js";
import { envelopeCipher } from "../family/envelope.js";
import type { KeyFamily } from "../family/key-family.js";
import { KeyPanel } from "../family/key-panel.js";
import { facts, formula, hint, panel, stack } from "../ui/blocks.js";
import { fill, h, mount } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";

/** What the receiver requires of a ciphertext, and how it finds the shared secret. */
const VARIANTS: Record<cramerShoup.Variant, { name: string; checks: string[]; secret: string }> = {
  original: {
    name: "Original",
    checks: ["v = u₁^(x₁+αy₁) · u₂^(x₂+αy₂)"],
    secret: "u₁^z₁ · u₂^z₂",
  },
  standard: { name: "Standard", checks: ["v = u₁^(x₁+αy₁) · u₂^(x₂+αy₂)"], secret: "u₁^z" },
  efficient: { name: "Efficient", checks: ["u₂ = u₁^w", "v = u₁^(x+αy)"], secret: "u₁^z" },
  fast: { name: "Fast", checks: ["u₁^t · u₂^z = 1", "v = u₁^(x+αy)"], secret: "u₂^z" },
};

const variant = selectField(
  "Variant",
  Object.entries(VARIANTS).map(([value, { name }]) => [value, name]),
  "efficient",
);
const group = selectField("Group", [
  ["ristretto255", "ristretto255"],
  ["e521", "E-521"],
  ["ffdhe2048", "ffdhe2048"],
  ["ffdhe3072", "ffdhe3072"],
  ["ffdhe4096", "ffdhe4096"],
]);

const family: KeyFamily<cramerShoup.PrivateKey, cramerShoup.GenerateOptions> = {
  name: "cramerShoup",
  choices: [variant, group],
  options: () => ({
    variant: variant.value as cramerShoup.Variant,
    group: group.value as cramerShoup.Group,
  }),
  generate: (options, { signal }) => cramerShoup.generateKeyPair({ ...options, signal }),
  importPrivateKey: cramerShoup.importPrivateKey,
  importPublicKey: cramerShoup.importPublicKey,
  describe: (key) => ({ Shape: `${VARIANTS[key.variant].name}, on ${key.group}` }),
};

const EXPLANATION =
  "The ciphertext carries its own proof of honesty, v. The receiver checks it against α, a hash of the rest, before using anything else. So nobody learns from sending altered ciphertexts.";

const equations = stack();
const keyPanel = new KeyPanel(family);
const panels = new CipherPanels({
  aside: panel("What the receiver checks", "half", h("p", {}, EXPLANATION), equations),
  async cipher({ label }, job) {
    const keys = await keyPanel.keys(job);
    const bytes = keys.publicKey.elementBytes;
    const encapsulation = ["u₁", "u₂", "v"].map((name) => ({ name: `Element ${name}`, bytes }));
    return envelopeCipher({ family: family.name, keys, options: { label } }, encapsulation);
  },
});
keyPanel.onChange = ({ publicKey }) => {
  const { name, checks, secret } = VARIANTS[publicKey.variant];
  fill(
    equations,
    facts({ Variant: name, Requires: checks.map(formula), "Shared secret": formula(secret) }),
    hint("The letters t, w, x, y and z are the private key."),
  );
  panels.refresh();
};
mount(keyPanel.element, panels.elements);
