/** A program that does what the survey page does. */

import type { AnyPrivateKey, Keys } from "../family/key-family.js";
import { importCode, keyCode } from "../family/programs.js";
import type { CodeLines } from "../ui/code.js";
import type { Column } from "./column.js";

const MAX_LISTED_VALUES = 30;

export function surveyCode(keys: Keys<AnyPrivateKey>, { values, decimals }: Column): CodeLines {
  const lines: string[] = [];
  for (let at = 0; at < Math.min(values.length, MAX_LISTED_VALUES); at += 8)
    lines.push(`  "${values.slice(at, at + 8).join('", "')}",`);
  return [
    ...importCode("verifiable"),
    "// The owner publishes the public key and the id, and sends the rows to the server.",
    ...keyCode("verifiable", keys),
    ...(values.length > MAX_LISTED_VALUES
      ? ["declare const values: string[]; // your column"]
      : ["const values = [", ...lines, "];"]),
    `const { id, rows } = await privateKey.encryptDataset(values, { decimals: ${decimals} });`,
    "",
    "// The server",
    `const weights = new Array(${values.length}).fill(1);`,
    "const result = await publicKey.evaluate(rows, weights);",
    "",
    "// The auditor",
    "console.log(await publicKey.verify(result, { dataset: id, weights }));",
    "",
    "// The owner again. This verifies too.",
    "console.log(await privateKey.decryptDecimal(result, { dataset: id, weights }));",
  ];
}
