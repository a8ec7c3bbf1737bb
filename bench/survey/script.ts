/** What a family's part of the survey is written with. */

import type { Operation } from "./stopwatch.js";

/** Another library doing the same job. */
export type Peer = [name: string, run: Operation];

export interface Survey {
  /** The modulus's length, or 0 in a fixed group. */
  bits: number;
  /** Whether to time large inputs too. That is done at one size of key. */
  thorough: boolean;
  /** Times a call, and returns its result. A name that starts with "generate" marks random work. */
  time<T>(name: string, run: Operation<T>, peer?: Peer): Promise<T>;
  /** Times a call on inputs of two sizes, or on the smaller alone unless `thorough`. */
  scale(
    name: string,
    counts: [number, number],
    prepare: (count: number) => Prepared | Promise<Prepared>,
  ): Promise<void>;
  /** A private key's text, which is made once and kept for later runs. It is in no thread's cache. */
  key(make: () => Promise<string>): Promise<string>;
}

type Prepared = Operation | [Operation, Peer | undefined];

export interface Key {
  export(): Promise<string>;
}

interface Importer<Private> {
  importPublicKey(text: string): Promise<unknown>;
  importPrivateKey(text: string): Promise<Private>;
}

export function copies<T>(count: number, item: T): T[] {
  return new Array(count).fill(item);
}

export async function privateText(pair: Promise<{ privateKey: Key }>): Promise<string> {
  return (await pair).privateKey.export();
}

/** Times the import and export of both halves of a key. */
export async function importKey<Private extends Key & { publicKey: Key }>(
  { time }: Survey,
  family: Importer<Private>,
  text: string,
): Promise<Private> {
  const key = await time("importPrivateKey", () => family.importPrivateKey(text));
  await time("export private", () => key.export());
  const publicText = await time("export public", () => key.publicKey.export());
  await time("importPublicKey", () => family.importPublicKey(publicText));
  return key;
}
