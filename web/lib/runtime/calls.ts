/** Calls of WebAssembly exports as plain data, so that any thread can run them. */

import type * as Bindings from "../generated/bindings.js";
import type { Bytes } from "../shared/bytes.js";
import { type ErrorCode, TrapdoorError } from "./errors.js";

type Exports = Omit<typeof Bindings, "default" | "initSync">;
export type Name = keyof Exports;
export type Arguments<N extends Name> = Parameters<Exports[N]>;
export type Result<N extends Name> = Fresh<ReturnType<Exports[N]>>;
type Fresh<T> = T extends Uint8Array ? Bytes : T;

export interface Call<N extends Name = Name> {
  name: N;
  args: Arguments<N>;
  /** An argument's buffer that moves to the worker instead of being copied, and then comes back. */
  transfer?: ArrayBuffer;
}

export function call<N extends Name>(name: N, ...args: Arguments<N>): Call<N> {
  return { name, args };
}

/** Errors are plain data here, since a class does not survive `postMessage`. */
export type Outcome<T = unknown> = { value: T } | { code: ErrorCode; message: string };

/** What a thread reports of a list of calls. */
export interface Report<T = unknown> {
  outcomes: Outcome<T>[];
  /** The calls' `transfer` buffers, for reuse: touching fresh memory costs more than copying. */
  spare: ArrayBuffer[];
  /** Milliseconds since the Unix epoch. */
  startedAt: number;
  milliseconds: number;
}

export function unwrap<T>(outcome: Outcome<T> | undefined): T {
  if (outcome && "value" in outcome) return outcome.value;
  throw new TrapdoorError(outcome?.code ?? "INTERNAL", outcome?.message ?? "A result is missing.");
}

export function epochTime(): number {
  return performance.timeOrigin + performance.now();
}
