/** Sorts cases into named groups by their ids. */

import type { CaseInfo } from "../../../bench/client.js";

const NAMES: Record<string, string> = {
  power: "Modular powers",
  elgamal: "ElGamal",
  rsa: "RSA",
  signcrypt: "Signcryption",
  verifiable: "Verifiable sums",
  threshold: "Threshold decryption",
  election: "Elections",
  stream: "Streams",
  "first-visit": "First visit",
  lepcov: "LEPCoV",
};

function nameOf(word: string): string {
  return NAMES[word] ?? word.replace(/\b\w/g, (letter) => letter.toUpperCase());
}

/** In order of appearance, with the papers' experiments last and a group to each paper. */
export function grouped<Item extends CaseInfo>(items: Item[]): [name: string, members: Item[]][] {
  const groups = new Map<string, Item[]>();
  const isPaper = ({ id }: Item): number => Number(id.startsWith("paper/"));
  for (const item of [...items].sort((a, b) => isPaper(a) - isPaper(b))) {
    const [first = "", second = ""] = item.id.split("/");
    const name = isPaper(item) ? `Paper: ${nameOf(second)}` : nameOf(first);
    groups.set(name, [...(groups.get(name) ?? []), item]);
  }
  return [...groups];
}
