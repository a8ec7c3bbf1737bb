import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { type LongCallOptions, longCall, type Progress, type Reader } from "../shared/options.js";

const MAX_LABEL_BYTES = 1 << 16;

export const NO_LABEL: Bytes = new Uint8Array();

export interface Labelled {
  /** Public context that decryption must repeat, such as a form's name. It is not stored. */
  label?: Data | undefined;
}

/** Progress counts the bytes of the message. */
export interface MessageOptions extends Labelled, LongCallOptions {}

/** Progress counts items. */
export interface BatchOptions extends Labelled, LongCallOptions {}

/** Progress counts the bytes that the stream has put out. */
export interface StreamOptions extends Labelled, LongCallOptions<{ done: number }> {}

/** Options once they have been read. */
export interface Settings<P = Progress> extends LongCallOptions<P> {
  label?: Bytes | undefined;
}

export function readLabel(value: unknown, name: string): Bytes {
  return viewData(value, name, MAX_LABEL_BYTES).slice();
}

export function labelled<P = Progress>(): ReturnType<typeof longCall<P>> & {
  label: Reader<Bytes>;
} {
  return { label: readLabel, ...longCall<P>() };
}
