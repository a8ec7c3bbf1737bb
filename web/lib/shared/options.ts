/** Checks of arguments and option objects. */

import { TrapdoorError } from "../runtime/errors.js";

export interface Progress {
  done: number;
  total: number;
}

export interface LongCallOptions<P = Progress> {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called as the work advances. */
  onProgress?: ((progress: P) => void) | undefined;
}

/** The most items in one batch. */
export const MAX_ITEMS = 1_000_000;

/** Checks one value, and names it in the error. */
export type Reader<T> = (value: unknown, name: string) => T;

type Options<Readers> = {
  [Name in keyof Readers]?: Readers[Name] extends Reader<infer T> ? T : never;
};

/** Reads the options that `readers` names, and refuses any other. */
export function readOptions<Readers extends Record<string, Reader<unknown>>>(
  options: unknown,
  readers: Readers,
): Options<Readers> {
  if (options === undefined) return {};
  if (typeName(options) !== "Object") throw invalid("options", "an object", options);
  const read: Record<string, unknown> = {};
  for (const name in options as object) {
    const value = (options as Record<string, unknown>)[name];
    const reader = Object.hasOwn(readers, name) ? readers[name] : undefined;
    if (!reader) {
      const known = Object.keys(readers).join(", ") || "none";
      throw new TrapdoorError(
        "INVALID_ARGUMENT",
        `Unknown option "${name}". This call takes: ${known}.`,
      );
    }
    read[name] = value === undefined ? undefined : reader(value, name);
  }
  return read as Options<Readers>;
}

/** Names the type that was found, and never the value, which may be a secret. */
export function invalid(name: string, expected: string, found: unknown): TrapdoorError {
  const type = typeName(found);
  const hints: Record<string, string> = {
    Promise: " Is an await missing?",
    Blob: " Pass await blob.arrayBuffer().",
    File: " Pass await file.arrayBuffer().",
  };
  const message = `Expected ${name} to be ${expected}, but found ${type}.${hints[type] ?? ""}`;
  return new TrapdoorError("INVALID_ARGUMENT", message);
}

export function typeName(value: unknown): string {
  if (value === null) return "null";
  return typeof value === "object"
    ? Object.prototype.toString.call(value).slice(8, -1)
    : typeof value;
}

export function integer(least = 0, most = 2 ** 32 - 1): Reader<number> {
  return (value, name) => {
    if (typeof value !== "number") throw invalid(name, "a number", value);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most < 2 ** 32 - 1 ? `from ${least} to ${most}` : `of ${least} or more`;
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      `Expected ${name} to be a whole number ${range}, but found ${value}.`,
    );
  };
}

export function oneOf<const T extends string>(...choices: T[]): Reader<T> {
  return (value, name) => {
    if (choices.includes(value as T)) return value as T;
    const list = choices.map((choice) => `"${choice}"`).join(", ");
    throw new TrapdoorError("INVALID_ARGUMENT", `Expected ${name} to be one of ${list}.`);
  };
}

export function boolean(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") throw invalid(name, "true or false", value);
  return value;
}

export function callback<T>(value: unknown, name: string): (event: T) => void {
  if (typeof value !== "function") throw invalid(name, "a function", value);
  return value as (event: T) => void;
}

function signal(value: unknown, name: string): AbortSignal {
  if (typeName(value) !== "AbortSignal") throw invalid(name, "an AbortSignal", value);
  return value as AbortSignal;
}

/** The readers of {@link LongCallOptions}. */
export function longCall<P = Progress>(): {
  signal: Reader<AbortSignal>;
  onProgress: Reader<(progress: P) => void>;
} {
  return { signal, onProgress: callback<P> };
}

/** For an option that has no default. */
export function required<T>(value: T | undefined, name: string): T {
  if (value !== undefined) return value;
  throw new TrapdoorError("INVALID_ARGUMENT", `This call needs the option "${name}".`);
}

/** Reads each item of an array or other iterable. A string or a buffer is not a list. */
export function readList<T>(
  value: unknown,
  name: string,
  reader: Reader<T>,
  most = MAX_ITEMS,
): T[] {
  const iterable = typeof value === "object" && value !== null && Symbol.iterator in value;
  if (!iterable || value instanceof Uint8Array) throw invalid(name, "an array", value);
  const tooMany = (): TrapdoorError =>
    new TrapdoorError("LIMIT_EXCEEDED", `${name} may have at most ${most} items. Split the list.`);
  if (Array.isArray(value) && value.length > most) throw tooMany();
  const items: T[] = [];
  for (const item of value as Iterable<unknown>) {
    if (items.length === most) throw tooMany();
    items.push(reader(item, `${name}[${items.length}]`));
  }
  return items;
}
