import { TrapdoorError } from "../runtime/errors.js";

const UNCLONEABLE = Symbol("a ciphertext: send await ciphertext.export() and import that instead");

/** An object whose contents are private fields, which JSON and `postMessage` would silently drop. */
export abstract class Exportable {
  /** A symbol makes `structuredClone` and `postMessage` throw. */
  protected readonly clone: symbol = UNCLONEABLE;

  /** Throws, since JSON would silently drop the contents. Use `export`. */
  toJSON(): never {
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      "A ciphertext is not written as JSON. To store it, use await ciphertext.export().",
    );
  }
}
