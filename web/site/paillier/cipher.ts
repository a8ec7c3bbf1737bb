/** Encrypts a list of numbers, one to a line. */

import type { paillier } from "trapdoor-wasm";
import type { Cipher } from "../family/cipher-panels.js";
import type { Keys } from "../family/key-family.js";
import { privateHalf } from "../family/key-panel.js";
import { importCode, keyCode } from "../family/programs.js";
import type { CodeLines } from "../ui/code.js";
import { formatCount, quoted } from "../ui/format.js";
import { following } from "../ui/task.js";
import { listParts, MAX_NUMBERS, splitRecords, tooManyNumbers } from "./records.js";

/** With its decimals, such a number is within the library's default bound on a value. */
const PLAIN_DECIMAL = /^[-+]?(?=\.?\d)\d{0,24}(?:\.(\d*))?$/;

/** How many digits follow the point, or an error that begins with `subject`. */
export function decimalsOf(text: string, subject: string): number {
  const match = text.match(PLAIN_DECIMAL);
  if (match) return match[1]?.replace(/0+$/, "").length ?? 0;
  throw new Error(
    `${subject} is not a number such as -1234.5, with no commas and up to 24 digits before the point.`,
  );
}

function readNumbers(text: string, decimals: number): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const numbers = lines.filter(Boolean);
  if (numbers.length === 0) throw new Error("Enter at least one number.");
  if (numbers.length > MAX_NUMBERS) throw tooManyNumbers();
  for (const [index, line] of lines.entries()) {
    const subject = line && `Line ${index + 1}, ${quoted(line)},`;
    if (line && decimalsOf(line, subject) > decimals)
      throw new Error(
        `${subject} needs more decimal places. Nothing is rounded: choose more below.`,
      );
  }
  return numbers;
}

/** `computation` is the code that turns `ciphertexts` into `result`. */
export function numbersCipher(
  keys: Keys<paillier.PrivateKey>,
  decimals: number,
  computation: CodeLines,
): Cipher {
  return {
    async encrypt(message, job) {
      const numbers = readNumbers(await message.text(), decimals);
      const options = { decimals, ...following(job, "Encrypting…") };
      const ciphertexts = await keys.publicKey.encryptMany(numbers, options);
      return new Blob(await Promise.all(ciphertexts.map((each) => each.export())));
    },
    async decrypt(list, job) {
      const records = await splitRecords(list);
      const results = await privateHalf(keys).decryptManyDecimal(
        records,
        following(job, "Decrypting…"),
      );
      const lines = results.map((result) => {
        if (result.status === "rejected") throw result.reason;
        return `${result.value}\n`;
      });
      return {
        message: new Blob(lines),
      };
    },
    measure: async (message) =>
      formatCount((await message.text()).match(/\S+/g)?.length ?? 0, "number"),
    parts: listParts,
    code: (text) => [
      ...importCode("paillier"),
      ...keyCode("paillier", keys),
      "",
      text === undefined || text.length > 500
        ? "declare const values: string[]; // your numbers"
        : `const values = [${(text.match(/\S+/g) ?? []).map((value) => JSON.stringify(value)).join(", ")}];`,
      `const ciphertexts = await publicKey.encryptMany(values, { decimals: ${decimals} });`,
      "",
      "// Anyone who has the public key can do this.",
      ...computation,
      "",
      keys.privateKey && "console.log(await privateKey.decryptDecimal(result));",
    ],
  };
}
