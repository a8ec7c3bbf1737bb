import type { election } from "trapdoor-wasm";
import { AuditPanel } from "../election/audit-panel.js";
import { CountPanel } from "../election/count-panel.js";
import type { Poll } from "../election/poll.js";
import { ballotTable } from "../election/results.js";
import { SetupPanel } from "../election/setup-panel.js";
import { VotingPanel } from "../election/voting-panel.js";
import { importCode } from "../family/programs.js";
import { button, panel, row } from "../ui/blocks.js";
import { type CodeLines, CodePanel } from "../ui/code.js";
import { fill, h, mount } from "../ui/dom.js";

function program({ title, candidates, trustees, threshold }: election.Election): CodeLines {
  return [
    ...importCode("election"),
    "const { election: vote, shares } = await election.create({",
    `  title: ${JSON.stringify(title)},`,
    `  candidates: [${candidates.map((name) => JSON.stringify(name)).join(", ")}],`,
    `  trustees: ${trustees},`,
    `  threshold: ${threshold},`,
    "  bits: 2048,",
    "});",
    "",
    "// Your application authenticates each voter, and keeps the list.",
    `const entries = [{ voter: "Ada", ballot: await vote.cast("Ada", ${JSON.stringify(candidates[0])}) }];`,
    "",
    "const tally = await vote.tally(entries);",
    "const { closingHash } = tally;",
    `const present = shares.slice(0, ${threshold});`,
    "const parts = await Promise.all(present.map((share) => share.decryptTally(entries, { closingHash })));",
    "const { transcript } = await vote.reveal(tally, parts);",
    "",
    "// Anyone",
    "const { counts } = await election.verify(JSON.stringify(transcript), { fingerprint: vote.fingerprint });",
    "console.log(JSON.stringify(counts));",
  ];
}

const setup = new SetupPanel();
const voting = new VotingPanel(() => setup.poll());
const counting = new CountPanel(() => setup.poll());
const audit = new AuditPanel();
const code = new CodePanel();
const box = h("div", { className: "ledger" });
let shown: Poll | undefined;

/** Work on an election that has since been replaced changes nothing. */
function showBox(poll: Poll): void {
  if (poll === shown) fill(box, ballotTable(poll));
}

setup.onChange = (poll) => {
  shown = poll;
  voting.reset(poll);
  counting.reset(poll);
  showBox(poll);
  code.show(program(poll.vote));
};
voting.onChange = counting.onClose = showBox;
counting.onTranscript = (transcript) => audit.offer(transcript);
mount(
  setup.element,
  voting.element,
  panel(
    "The ballot box",
    "half",
    box,
    row(button("Empty the box", () => setup.restart(), "small")),
  ),
  counting.element,
  audit.element,
  code.element,
);
