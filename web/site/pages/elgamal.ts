import { elgamal, engine } from "trapdoor-wasm";
import { CipherPanels } from "../family/cipher-panels.js";
import { envelopeCipher } from "../family/envelope.js";
import type { KeyFamily } from "../family/key-family.js";
import { KeyPanel } from "../family/key-panel.js";
import { hint, panel, stack } from "../ui/blocks.js";
import { barChart } from "../ui/charts.js";
import { fill, h, mount } from "../ui/dom.js";
import { numberField } from "../ui/fields.js";
import { describeEngine, formatCount, formatTime } from "../ui/format.js";

const bits = numberField("Modulus", [2048, 3072, 4096], 3072, "bit");
const parts = numberField("Split into", [1, 2, 4, 8], 4, "part");

const family: KeyFamily<elgamal.PrivateKey, { bits: number; parts: number }> = {
  name: "elgamal",
  choices: [bits, parts],
  options: () => ({ bits: Number(bits.value), parts: Number(parts.value) }),
  sample: (options) => `elgamal-${options.bits}-${options.parts}`,
  generate: (options, search) => elgamal.generateKeyPair({ ...options, ...search }),
  importPrivateKey: elgamal.importPrivateKey,
  importPublicKey: elgamal.importPublicKey,
  describe: (key) => ({ Shape: `${key.bits} bits, ${formatCount(key.parts, "part")}` }),
};

const EXPLANATION =
  "Decrypting means raising a number to a long secret exponent. Here the sender has done most of the squarings already, so each part needs only one short piece of that exponent, and no part waits for another.";

const timeline = stack(hint("Decrypt something to see which worker took which part."));
const engineNote = hint();

/** Draws one decryption's shares as they come in. */
function watchParts(): elgamal.DecryptStreamOptions {
  const reports: elgamal.PartReport[] = [];
  return {
    onPart(report) {
      reports.push(report);
      reports.sort((a, b) => Number(a.parts[0]) - Number(b.parts[0]));
      const bars = reports.map(({ worker, parts, start, milliseconds }) => ({
        label: `${worker ? `Worker ${worker}` : "This page's thread"}: ${parts.map(partName).join(", ")}`,
        figure: formatTime(milliseconds),
        from: start,
        to: start + milliseconds,
        series: worker ?? 0,
      }));
      fill(timeline, barChart(bars));
    },
  };
}

function partName(index: number): string {
  return `part ${index + 1}`;
}

const keyPanel = new KeyPanel(family);
const panels = new CipherPanels({
  aside: panel("Who did the work", "half", h("p", {}, EXPLANATION), timeline, engineNote),
  async cipher({ label }, job) {
    const keys = await keyPanel.keys(job);
    // Workers that are already running keep their start-up out of the timeline.
    engineNote.textContent = `${describeEngine(await engine())}.`;
    const { bits, parts } = keys.publicKey;
    const encapsulation = Array.from({ length: parts }, (_, index) => ({
      name: `Key exchange, ${partName(index)}`,
      bytes: Math.ceil(bits / 8),
    }));
    return envelopeCipher(
      { family: family.name, keys, options: { label } },
      encapsulation,
      watchParts,
    );
  },
});
keyPanel.onChange = () => panels.refresh();
mount(keyPanel.element, panels.elements);
