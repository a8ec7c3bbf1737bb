/** Inputs for the cases, and checks of their results. */

export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let start = 0; start < length; start += 65_536)
    crypto.getRandomValues(bytes.subarray(start, start + 65_536));
  return bytes;
}

/** A random number of exactly this many bits. */
export function randomBigint(bits: number): bigint {
  const value = randomBytes(Math.ceil(bits / 8)).reduce(
    (sum, byte) => (sum << 8n) | BigInt(byte),
    0n,
  );
  return BigInt.asUintN(bits, value) | (1n << BigInt(bits - 1));
}

/** Throws unless two numbers, strings, byte arrays or lists of them are equal. */
export function expectSame(found: unknown, expected: unknown): void {
  if (String(found) !== String(expected)) throw new Error("A side computed a wrong result.");
}

/** Pipes pieces through a stream, and returns how many bytes came out. */
export async function pipe(
  pieces: Uint8Array[],
  through: ReadableWritablePair<Uint8Array, Uint8Array>,
  keep?: Uint8Array[],
): Promise<number> {
  let [next, length] = [0, 0];
  const source = new ReadableStream<Uint8Array>({
    pull: (controller) =>
      next < pieces.length ? controller.enqueue(pieces[next++] as Uint8Array) : controller.close(),
  });
  const write = (piece: Uint8Array): void => {
    length += piece.length;
    keep?.push(piece);
  };
  await source.pipeThrough(through).pipeTo(new WritableStream({ write }));
  return length;
}
