/** Stable across releases. docs/errors.md says when each occurs. */
export type ErrorCode =
  | "INVALID_ARGUMENT"
  | "INVALID_KEY"
  | "WEAK_KEY"
  | "INVALID_PASSPHRASE"
  | "FAULT_DETECTED"
  | "KEY_DESTROYED"
  | "INVALID_CIPHERTEXT"
  | "DECRYPTION_FAILED"
  | "OVERFLOW"
  | "INVALID_PROOF"
  | "NOT_ENOUGH_PARTS"
  | "UNSUPPORTED_VERSION"
  | "LIMIT_EXCEEDED"
  | "NO_RANDOMNESS"
  | "UNSUPPORTED_RUNTIME"
  | "WORKER_FAILED"
  | "INTERNAL";

/** Every failure of this library. The message names the cause and the remedy. */
export class TrapdoorError extends Error {
  override readonly name = "TrapdoorError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** The same error, saying which item of a list it is about. */
export function locate(error: unknown, place: string): unknown {
  if (!(error instanceof TrapdoorError)) return error;
  return new TrapdoorError(error.code, `${place}: ${error.message}`);
}
