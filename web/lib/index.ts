/** Settings, errors and the types that the families share. Each family is also a named export. */

export * as cramerShoup from "./cramer-shoup/index.js";
export * as election from "./election/index.js";
export * as elgamal from "./elgamal/index.js";
export type { BatchOptions, Labelled, MessageOptions, StreamOptions } from "./envelope/options.js";
export * as paillier from "./paillier/index.js";
export * as rsa from "./rsa/index.js";
export type { Configuration, Engine } from "./runtime/engine.js";
export { configure, engine } from "./runtime/engine.js";
export { type ErrorCode, TrapdoorError } from "./runtime/errors.js";
export type { Kernel, WasmSource } from "./runtime/loader.js";
export type { Amount, AmountOptions } from "./shared/amount.js";
export type { Bytes, Data } from "./shared/bytes.js";
export type { ImportOptions, KeyInput } from "./shared/key-input.js";
export type { LongCallOptions, Progress } from "./shared/options.js";
export type { SearchProgress } from "./shared/primes.js";
export * as signcrypt from "./signcrypt/index.js";
export * as verifiable from "./verifiable/index.js";
