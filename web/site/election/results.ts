/** A ballot box and a result, as the public sees them. */

import type { election } from "trapdoor-wasm";
import { facts, hint, mono, table } from "../ui/blocks.js";
import { glimpse } from "../ui/bytes.js";
import { barChart } from "../ui/charts.js";
import { type Child, h } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import type { Poll } from "./poll.js";

const REASONS: Record<election.Rejection["reason"], string> = {
  invalid: "Proof fails",
  copied: "Copied",
  repeated: "Voted before",
};

/** The latest ballot comes first. */
export function ballotTable({ entries, tally }: Poll): Child {
  if (entries.length === 0)
    return hint("It is empty. Anyone may look inside: ballots are encrypted.");
  const reasons = new Map(tally?.rejected.map(({ index, reason }) => [index, REASONS[reason]]));
  const rows = entries.map(({ voter, ballot }, index) => {
    const reason = reasons.get(index);
    const verdict = h(
      "span",
      { className: `verdict ${reason ? "bad" : "good"}` },
      reason ?? "Counted",
    );
    return [voter, mono(`${glimpse(ballot).slice(0, 10)}…`), tally ? verdict : hint("Waiting")];
  });
  return table(["Voter", "Ballot", "Verdict"], rows.reverse());
}

export function countChart({ counts, accepted, rejected }: election.Result): Child {
  const bars = counts.map(({ candidate, votes }, at) => ({
    label: candidate,
    figure: formatCount(votes, "vote"),
    to: votes,
    series: at + 1,
  }));
  return [
    barChart(bars),
    hint(`${formatCount(accepted, "ballot")} counted, and ${rejected.length} rejected.`),
  ];
}

export function electionFacts(vote: election.Election): HTMLElement {
  return facts({
    Title: vote.title,
    Candidates: vote.candidates.join(", "),
    Trustees: `Any ${vote.threshold} of ${vote.trustees} can count`,
    Fingerprint: mono(vote.fingerprint),
  });
}
