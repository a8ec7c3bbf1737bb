import type { Row } from "../../../bench/client.js";
import { resultCard } from "../benchmarks/result.js";
import { runCases } from "../benchmarks/run.js";
import { hint, panel, row } from "../ui/blocks.js";
import { mount } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";
import { Task, type Work } from "../ui/task.js";

/** Ids of benchmark cases that take a few seconds. */
const race = selectField("Race", [
  ["paillier/encrypt/2048", "Paillier, against paillier-bigint"],
  ["rsa/decrypt/forge/2048", "RSA, against node-forge"],
  ["signcrypt/ristretto255/exchange", "Signcryption, against libsodium.js"],
  ["power/best-peer/2048", "Modular powers, against BigInt and GMP"],
  ["elgamal/split/webcrypto", "ElGamal decryption, against native RSA"],
]);
const task = new Task("Stop");

const run: Work = async (job) => {
  const rows: Row[] = [];
  await runCases([race.value], "auto", job, (result) => rows.push(result));
  return rows.map((result) => resultCard(result, "h3"));
};

task.show(hint("It takes a few seconds. Both sides do the same work in turn, in this tab."));
const start = task.button("Start the race", run, "primary");
mount(panel("See for yourself", "", race.element, row(start), task.element));
