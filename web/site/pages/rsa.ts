import { rsa } from "trapdoor-wasm";
import type { Part } from "../family/anatomy.js";
import { type Cipher, CipherPanels } from "../family/cipher-panels.js";
import { envelopeCipher } from "../family/envelope.js";
import type { KeyFamily } from "../family/key-family.js";
import { KeyPanel, privateHalf } from "../family/key-panel.js";
import { messageCode, type Usage } from "../family/programs.js";
import { signaturePanel } from "../family/signature-panel.js";
import { type Bytes, bytesOf } from "../ui/bytes.js";
import { h, mount } from "../ui/dom.js";
import { Field, numberField, type Options, selectField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";

/** Above what any padding but KEM takes or makes, so that a larger file is never read. */
const MAX_BARE_BYTES = 20e6;

const VARIANTS: Record<rsa.Variant, [name: string, about: string]> = {
  standard: ["Standard", "Two primes, as every other library expects."],
  "multi-prime": ["Multi-prime", "More and shorter primes, for quicker decryption."],
  "multi-power": ["Multi-power", "The modulus is p²q, so decryption takes two short powers."],
  rebalanced: ["Rebalanced", "Short private exponents move the work to the sender."],
  batch: [
    "Batch",
    "Several public keys whose ciphertexts decrypt together. This page uses the first.",
  ],
  rabin: ["Rabin", "Encrypting is one squaring. It takes SAEP+ alone, and does not sign."],
};

const PADDINGS: Record<string, rsa.CipherOptions> = {
  // The library's default, which for a Rabin key is the one padding that it takes.
  "OAEP with SHA-256 (SAEP+ for Rabin)": {},
  "KEM, for any length": { padding: "kem" },
  "OAEP with SHA-1": { padding: "oaep", hash: "SHA-1" },
  "OAEP as Java's SHA-256": { padding: "oaep", mgf1Hash: "SHA-1" },
  "OAEP+": { padding: "oaep+" },
  "SAEP+": { padding: "saep+" },
  REACT: { padding: "react" },
};

const variant = selectField(
  "Variant",
  Object.entries(VARIANTS).map(([value, [name]]) => [value, name]),
);
const bits = numberField("Modulus", [2048, 3072, 4096], 3072, "bit");
const passphrase = new Field(
  "Passphrase, if the key has one",
  h("input", { type: "password", autocomplete: "off" }),
);
const paddings: Options = Object.keys(PADDINGS).map((name) => [name, name]);
const padding = selectField("Padding", paddings);
const expectedPadding = selectField("Sender's padding", paddings);

const family: KeyFamily<rsa.PrivateKey, rsa.GenerateOptions> = {
  name: "rsa",
  choices: [variant, bits],
  options: () => ({ variant: variant.value as rsa.Variant, bits: Number(bits.value) }),
  sample: (options) => `rsa-${options.variant}-${options.bits}`,
  generate: (options, search) => rsa.generateKeyPair({ ...options, ...search }),
  importFields: [passphrase],
  importPrivateKey: (key) =>
    rsa.importPrivateKey(key, { passphrase: passphrase.value || undefined }),
  importPublicKey: rsa.importPublicKey,
  describe: (key, secret) => ({
    Shape: `${key.bits} bits${secret ? `, ${formatCount(secret.primes, "prime factor")}` : ""}`,
    Variant: secret && VARIANTS[secret.variant].join(". "),
  }),
};

function bareCipher(usage: Usage<rsa.PrivateKey>, block: Part): Cipher {
  const { keys, options } = usage;
  async function read(blob: Blob): Promise<Bytes> {
    if (blob.size > MAX_BARE_BYTES) throw new Error("A file this large needs the padding KEM.");
    return bytesOf(blob);
  }
  return {
    encrypt: async (message, { signal }) =>
      new Blob([await keys.publicKey.encrypt(await read(message), { ...options, signal })]),
    async decrypt(sealed, { signal }) {
      const item = { ciphertext: await read(sealed), publicKey: keys.publicKey };
      return { message: new Blob([await privateHalf(keys).decrypt(item, { ...options, signal })]) };
    },
    parts: ({ size: total }, messageBytes) =>
      total === block.bytes
        ? [{ ...block, name: "Padded message, as one number" }]
        : reactParts(block, total, messageBytes),
    code: (text) => messageCode(usage, text),
  };
}

function reactParts(block: Part, total: number, messageBytes: number): Part[] {
  const check = { name: "Check value", bytes: 32 };
  return [
    { name: "Version", bytes: total - block.bytes - messageBytes - check.bytes },
    block,
    { name: "Masked message", bytes: messageBytes },
    check,
  ];
}

const keyPanel = new KeyPanel(family);
const panels = new CipherPanels({
  setting: [padding, expectedPadding],
  aside: signaturePanel({
    about: "PSS with SHA-256, under the key in use.",
    sign: async (text, job) => privateHalf(await keyPanel.keys(job)).sign(text),
    verify: async (text, signature, job) =>
      (await keyPanel.keys(job)).publicKey.verify(text, signature),
  }),
  async cipher({ label, setting = "" }, job) {
    const keys = await keyPanel.keys(job);
    const options = { ...PADDINGS[setting], label };
    const usage = { family: "rsa", keys, options, addressed: keys.privateKey?.variant === "batch" };
    const block = { name: "Encrypted random number", bytes: Math.ceil(keys.publicKey.bits / 8) };
    return options.padding === "kem"
      ? envelopeCipher(usage, [block], () => ({ publicKey: keys.publicKey }))
      : bareCipher(usage, block);
  },
});
keyPanel.onChange = () => panels.refresh();
mount(keyPanel.element, panels.elements);
