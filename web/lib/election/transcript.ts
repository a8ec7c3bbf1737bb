/** Everything that a stranger needs in order to check an election, as plain JSON data. */

import { here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Bytes, viewData } from "../shared/bytes.js";
import { readList, typeName } from "../shared/options.js";
import type { Rejection } from "./tally.js";

export const FORMAT = "trapdoor election transcript";
export const VERSION = 1;
/** The longest string that every engine holds. */
const MAX_TEXT_BYTES = 500_000_000;

export interface CandidateCount {
  candidate: string;
  votes: number;
}

/** Bytes are in unpadded base64url. */
export interface Transcript {
  format: typeof FORMAT;
  version: typeof VERSION;
  /** The election's PEM text. */
  election: string;
  entries: { voter: string; ballot: string }[];
  closingHash: string;
  accepted: number;
  rejected: Rejection[];
  parts: string[];
  counts: CandidateCount[];
}

export function wrong(reason: string): TrapdoorError {
  return new TrapdoorError("INVALID_PROOF", `The transcript does not verify: ${reason}`);
}

/** The object, with its format and version checked and nothing else. */
export function readTranscript(input: unknown): Record<string, unknown> {
  let json = input;
  if (typeName(input) !== "Object") {
    const text = new TextDecoder().decode(
      viewData(input, "the transcript", MAX_TEXT_BYTES, " Pass it as an object."),
    );
    try {
      json = JSON.parse(text);
    } catch {
      throw wrong(
        "it is not whole JSON in UTF-8. Was the file cut off, or saved in another encoding?",
      );
    }
  }
  const transcript = (json ?? {}) as Record<string, unknown>;
  if (transcript.format !== FORMAT) throw wrong(`its format is not "${FORMAT}".`);
  if (transcript.version === VERSION) return transcript;
  if (typeof transcript.version !== "number") throw wrong("its version is not a number.");
  throw new TrapdoorError(
    "UNSUPPORTED_VERSION",
    "This transcript has a format version that this release cannot read. Upgrade trapdoor-wasm.",
  );
}

export function readBase64(value: unknown, name: string): Bytes {
  const bytes =
    typeof value === "string" && value.length < 1 << 27 && here().call("base64_decode", value);
  if (!bytes) throw wrong(`${name} is not base64url.`);
  return bytes as Bytes;
}

export function readArray<T>(
  value: unknown,
  name: string,
  reader: (item: unknown, name: string) => T,
): T[] {
  if (!Array.isArray(value)) throw wrong(`${name} is not a list.`);
  return readList(value, name, reader);
}

/** The path to the first place where two JSON values differ, whatever the order of their members. */
export function difference(expected: unknown, found: unknown, path: string): string | undefined {
  if (typeof expected !== "object" || typeName(expected) !== typeName(found))
    return expected === found ? undefined : path;
  const [x, y] = [expected, found] as [Record<string, unknown>, Record<string, unknown>];
  if (Object.keys(x).length !== Object.keys(y).length) return path;
  for (const name of Object.keys(x)) {
    const place = difference(
      x[name],
      y[name],
      Array.isArray(x) ? `${path}[${name}]` : `${path}.${name}`,
    );
    if (place) return place;
  }
  return undefined;
}
