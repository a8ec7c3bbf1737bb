/** Cuts a build into parts, so that a page downloads only the code that its calls can run. */

/**
 * A tree. Each part names its parent, and the first word of each export that belongs to it. Every
 * other export belongs to `base`.
 * @type {Record<string, { parent?: string, words: string[] }>}
 */
export const PARTS = {
  base: { words: [] },
  signcrypt: { parent: "base", words: ["signcrypt"] },
  primes: { parent: "base", words: ["prime", "math", "elgamal"] },
  rsa: { parent: "primes", words: ["rsa"] },
  paillier: { parent: "primes", words: ["paillier", "threshold", "proof", "verifiable"] },
};

/** A function body with no locals, which traps. */
const STUB = Uint8Array.of(0x00, 0x00, 0x0b);

/**
 * The parts from `base` down to the one that an export belongs to.
 * @param {string} name
 */
export function pathTo(name) {
  const [word = ""] = name.split("_");
  const path = [];
  let part = Object.keys(PARTS).find((part) => PARTS[part]?.words.includes(word));
  for (; part && part !== "base"; part = PARTS[part]?.parent) path.unshift(part);
  return ["base", ...path];
}

/**
 * Each part's bytes, in the form that web/lib/runtime/assemble.ts joins. A function goes to the
 * deepest part that is on the path to every export that can run it.
 * @param {Uint8Array} wasm
 * @param {{ bodies: [number, number][], exports: Record<string, number[]> }} reach From trapdoor-reach.
 */
export function split(wasm, reach) {
  /** @type {Map<number, string[]>} */
  const paths = new Map();
  for (const [name, indices] of Object.entries(reach.exports)) {
    const path = pathTo(name);
    for (const index of indices) {
      paths.set(
        index,
        path.filter((part) => paths.get(index)?.includes(part) ?? true),
      );
    }
  }
  const bodies = reach.bodies.map(([start, end]) => wasm.subarray(start, end));
  /** @type {(part: string, absent: Uint8Array) => Uint8Array[]} */
  const only = (part, absent) =>
    bodies.map((body, index) =>
      withLength((paths.get(index)?.at(-1) ?? "base") === part ? body : absent),
    );
  /** @param {Uint8Array[]} entries */
  const section = (entries) => withLength(Buffer.concat([leb128(entries.length), ...entries]));
  const end = reach.bodies.at(-1)?.[1] ?? 0;
  const head = wasm.subarray(0, end - section(bodies.map(withLength)).length);
  return Object.keys(PARTS).map((part) => ({
    part,
    bytes: Buffer.concat(
      part === "base"
        ? [head, section(only(part, STUB)), wasm.subarray(end)]
        : only(part, new Uint8Array()),
    ),
  }));
}

/** @param {Uint8Array} bytes */
function withLength(bytes) {
  return Buffer.concat([leb128(bytes.length), bytes]);
}

/** @param {number} value */
function leb128(value) {
  const bytes = [];
  for (; value > 127; value >>= 7) bytes.push((value & 127) | 128);
  return Uint8Array.of(...bytes, value);
}
