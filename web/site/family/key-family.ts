/** What a page tells the key panel about its family. */

import type { SearchProgress } from "trapdoor-wasm";
import type { Child } from "../ui/dom.js";
import type { Field } from "../ui/fields.js";

interface Exportable {
  export(): Promise<string>;
}

export interface AnyPrivateKey extends Exportable {
  publicKey: Exportable & { fingerprint: string };
}

export interface SearchOptions {
  signal: AbortSignal;
  onProgress(progress: SearchProgress): void;
}

export interface KeyFamily<Private extends AnyPrivateKey, Options extends object = object> {
  /** The package's export, such as `elgamal`. */
  name: string;
  /** The fields that choose a variant, and the options of `generateKeyPair` that they stand for. */
  choices: Field[];
  options(): Options;
  /** The name that a sample key with these options would have. */
  sample?(options: Options): string;
  generate(options: Options, search: SearchOptions): Promise<{ privateKey: Private }>;
  /** Further fields that the import calls read, such as a passphrase. */
  importFields?: Field[];
  importPrivateKey(key: string | Uint8Array): Promise<Private>;
  importPublicKey(key: string | Uint8Array): Promise<Private["publicKey"]>;
  describe(key: Private["publicKey"], privateKey: Private | undefined): Record<string, Child>;
}

export interface Keys<Private extends AnyPrivateKey> {
  origin: "Sample" | "Generated" | "Loaded";
  publicKey: Private["publicKey"];
  privateKey?: Private;
  /** What would generate such a key. A loaded key has none. */
  options?: object;
}
