export * as elgamal from "./elgamal/index.js";
export type { BatchOptions, MessageOptions, StreamOptions } from "./envelope/options.js";
export type { Configuration, Engine } from "./runtime/engine.js";
export { configure, engine } from "./runtime/engine.js";
export { type ErrorCode, TrapdoorError } from "./runtime/errors.js";
export type { Bytes, Data } from "./shared/bytes.js";
export type { ImportOptions, KeyInput } from "./shared/key-input.js";
export type { LongCallOptions, Progress } from "./shared/options.js";
export type { SearchProgress } from "./shared/primes.js";
