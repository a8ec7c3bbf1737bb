/** `npm run bench -- --survey [FILTER]`: a line for every operation, and then the flagged ones again. */

import { short } from "./bench-figures.js";

/** @typedef {import("../../bench/survey/index.js").Line} Line */

const HEADING = `\n| Operation | First call, ms | Warm, ms | Longest block, ms | Peer, ms | |\n${"|---".repeat(6)}|`;

/** @param {Line} line */
function format({ id, first, warm, block, peer, flags }) {
  const rival = peer ? `${peer.name} ${short(peer.warm)}` : "";
  return `| ${[id, short(first), short(warm), Math.round(block), rival, flags.join("; ")].join(" | ")} |`;
}

/** @param {(emit: import("./bench-runtimes.js").Emit) => Promise<void>} run */
export async function survey(run) {
  /** @type {Line[]} */
  const lines = [];
  await run((event) => {
    if (event.type !== "line") return;
    if (lines.push(event.line) === 1) console.log(HEADING);
    console.log(format(event.line));
  });
  if (lines.length === 0) throw new Error("No part matches. Parts have names such as rsa/2048.");
  const flagged = lines.filter(({ flags }) => flags.length > 0);
  console.log(`\n${flagged.length} of ${lines.length} operations are flagged.`);
  if (flagged.length > 0) console.log([HEADING, ...flagged.map(format)].join("\n"));
  return lines;
}
