/** What an election asks. It is part of the election's key, so the fingerprint covers it. */

import type { Statement } from "../paillier/statement.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Bytes, toHex, viewData } from "../shared/bytes.js";
import { integer, invalid, readList, readOptions, required } from "../shared/options.js";

/** Candidate j counts in bits 20 j and up, which hold more than the most ballots. */
export const COUNT_BITS = 20;
const MAX_CANDIDATES = 100;

export interface Rules {
  title: string;
  candidates: readonly string[];
  /** `undefined` where a voter chooses exactly one. */
  upTo: number | undefined;
}

export function text(value: unknown, name: string): string {
  if (typeof value !== "string") throw invalid(name, "a string", value);
  if (viewData(value, name, 1024).length === 0)
    throw new TrapdoorError("INVALID_ARGUMENT", `${name} is empty.`);
  return value;
}

export const ruleReaders = {
  title: text,
  candidates: (value: unknown, name: string): string[] =>
    readList(value, name, text, MAX_CANDIDATES),
  upTo: integer(1, MAX_CANDIDATES),
};

/** Checks rules for a key of `bits` bits. */
export function checkRules(
  rules: { title?: string; candidates?: string[]; upTo?: number },
  bits: number,
): Rules {
  const [candidates, { upTo }] = [required(rules.candidates, "candidates"), rules];
  const refuse = (message: string): never => {
    throw new TrapdoorError("INVALID_ARGUMENT", message);
  };
  if (new Set(candidates.map((name) => name.normalize().trim())).size < candidates.length)
    refuse("Two candidates have the same name.");
  if (candidates.length < (upTo ?? 2))
    refuse(`This election needs at least ${upTo ?? 2} candidates.`);
  if (candidates.length * COUNT_BITS > bits - 4) {
    throw new TrapdoorError(
      "LIMIT_EXCEEDED",
      `A key of ${bits} bits counts at most ${Math.floor((bits - 4) / COUNT_BITS)} candidates.`,
    );
  }
  return { title: required(rules.title, "title"), candidates: Object.freeze(candidates), upTo };
}

export function encodeRules({ title, candidates, upTo }: Rules): Bytes {
  return new TextEncoder().encode(JSON.stringify({ title, candidates, upTo }));
}

export function decodeRules(bytes: Bytes, bits: number): Rules {
  try {
    const json = JSON.parse(new TextDecoder().decode(bytes));
    const rules = checkRules(readOptions(json, ruleReaders), bits);
    // With a repeated member, another reader could find other rules under the same fingerprint.
    if (toHex(encodeRules(rules)) === toHex(bytes)) return rules;
    throw new Error("The rules are not in their one encoding.");
  } catch (cause) {
    throw new TrapdoorError("INVALID_KEY", "This is not a valid election: its rules are damaged.", {
      cause,
    });
  }
}

/** What a ballot proves: one piece that is a candidate's unit, or a 0 or 1 for each and a small sum. */
export function statementOf({ candidates, upTo }: Rules): Statement {
  if (upTo === undefined)
    return { pieces: 1, lists: [candidates.map((_, at) => 1n << BigInt(COUNT_BITS * at))] };
  const sums = Array.from({ length: upTo + 1 }, (_, sum) => BigInt(sum));
  return { pieces: candidates.length, lists: [...candidates.map(() => [0n, 1n]), sums] };
}

/**
 * The plaintexts of a ballot's pieces, end to end. A choice is a candidate's name or position. Every
 * candidate takes the same steps, whichever is chosen.
 */
export function readChoice(
  { candidates, upTo }: Rules,
  choice: unknown,
  plainBytes: number,
): Bytes {
  const names = candidates.map((candidate) => candidate.normalize());
  const marks = (value: unknown, name: string): number[] => {
    if (typeof value !== "string" && typeof value !== "number")
      throw invalid(name, "a candidate's name or position", value);
    const wanted = typeof value === "string" ? value.normalize() : value;
    const row = names.map((candidate, at) => Number(candidate === wanted) | Number(at === wanted));
    if (Math.max(...row) === 1) return row;
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      `${name} is not a candidate's name, or a position from 0 to ${names.length - 1}.`,
    );
  };
  const rows = readList(
    typeof choice === "object" && choice ? choice : [choice],
    "choice",
    marks,
    MAX_CANDIDATES,
  );
  const votes = names.map((_, at) => rows.reduce((sum, row) => sum + (row[at] as number), 0));
  if (Math.max(...votes) > 1 || (upTo ? rows.length > upTo : rows.length !== 1)) {
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      upTo ? `Choose up to ${upTo} different candidates.` : "Choose exactly one candidate.",
    );
  }
  const plaintexts = new Uint8Array(plainBytes * (upTo ? names.length : 1));
  for (const [at, vote] of votes.entries()) {
    const [end, bit] = upTo ? [plainBytes * (at + 1), 0] : [plainBytes, COUNT_BITS * at];
    plaintexts[end - 1 - (bit >> 3)] = vote << (bit % 8);
  }
  return plaintexts;
}
