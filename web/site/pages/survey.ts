import { TrapdoorError, verifiable } from "trapdoor-wasm";
import type { KeyFamily, Keys } from "../family/key-family.js";
import { KeyPanel, privateHalf } from "../family/key-panel.js";
import { type Answers, DataPanel } from "../survey/data-panel.js";
import { Party } from "../survey/party.js";
import { surveyCode } from "../survey/program.js";
import { CONDUCTS, type Conduct, serve } from "../survey/server.js";
import { button, columns, hint, mono, notice, panel, row, stack } from "../ui/blocks.js";
import { type Bytes, glimpse } from "../ui/bytes.js";
import { CodePanel } from "../ui/code.js";
import { type Child, h, mount } from "../ui/dom.js";
import { numberField, selectField } from "../ui/fields.js";
import { formatBytes, formatCount, formatDecimal, formatTime } from "../ui/format.js";
import { following, type Job, Task, timed } from "../ui/task.js";

interface Dataset extends verifiable.EncryptedDataset {
  keys: Keys<verifiable.PrivateKey>;
  answers: Answers;
}

let keys: Keys<verifiable.PrivateKey> | undefined;
let dataset: Dataset | undefined;
let result: Bytes | undefined;

const bits = numberField("Modulus", [2048, 3072, 4096], 2048, "bit");
const family: KeyFamily<verifiable.PrivateKey, { bits: number }> = {
  name: "verifiable",
  choices: [bits],
  options: () => ({ bits: Number(bits.value) }),
  sample: (options) => `verifiable-${options.bits}`,
  generate: (options, search) => verifiable.generateKeyPair({ ...options, ...search }),
  importPrivateKey: verifiable.importPrivateKey,
  importPublicKey: verifiable.importPublicKey,
  describe: (key) => ({ Shape: `Two moduli of ${key.bits} bits` }),
};

const keyPanel = new KeyPanel(family, "The owner's key", "");
const data = new DataPanel(row(button("Run all the steps", start, "primary")));
const code = new CodePanel();
const conduct = selectField(
  "This server",
  Object.keys(CONDUCTS).map((name) => [name, name]),
);
const owner = new Party("Owner", "Encrypts and signs each answer.", [
  "Encrypt the column",
  encrypt,
]);
const server = new Party(
  "Server",
  "Adds up what it cannot read.",
  ["Add the rows", add],
  conduct.element,
);
const auditor = new Party("Auditor", "Checks the sum with no rows and no secret.", [
  "Verify the sum",
  audit,
]);
const reading = new Task();

function encrypt(): Promise<void> {
  forget("dataset");
  return owner.task.run(async (job) => {
    const [keys, answers] = [await keyPanel.keys(job), await data.answers()];
    const options = { decimals: answers.decimals, ...following(job, "Encrypting…") };
    const [made, time] = await timed(() =>
      privateHalf(keys).encryptDataset(answers.values, options),
    );
    job.signal.throwIfAborted();
    dataset = { ...made, keys, answers };
    showHoldings();
    return notice(
      "good",
      `Encrypted ${formatCount(made.rows.length, "row")} in ${formatTime(time)}.`,
    );
  });
}

function add(): Promise<void> {
  forget("result");
  return server.task.run(async (job) => {
    if (!dataset) throw new Error("The owner has sent no rows yet.");
    const [{ keys, rows }, chosen] = [dataset, CONDUCTS[conduct.value] as Conduct];
    const [sum, time] = await timed(() => serve(keys.publicKey, rows, chosen, job));
    job.signal.throwIfAborted();
    result = sum;
    showHoldings();
    return chosen === CONDUCTS["Is honest"]
      ? notice("good", `Added in ${formatTime(time)}. Now make it cheat.`)
      : notice("warning", "It cheated, and says that all is well.");
  });
}

/** The result, with the question as the owner asked it and not as the server answered it. */
function query(job: Job): [Dataset, Bytes, verifiable.QueryOptions] {
  if (!dataset || !result) throw new Error("The server has sent no result yet.");
  const weights = dataset.rows.map(() => 1);
  return [dataset, result, { dataset: dataset.id, weights, ...following(job, "Verifying…") }];
}

function audit(): Promise<void> {
  return auditor.task.run(async (job) => {
    const [{ keys }, ...claim] = query(job);
    const [valid, time] = await timed(() => keys.publicKey.verify(...claim));
    return valid
      ? notice(
          "good",
          h("b", {}, "Verified"),
          ` in ${formatTime(time)}. It is the sum of every row, once each.`,
        )
      : notice("bad", h("b", {}, "Caught."), " This is not the sum that was asked for.");
  });
}

function decrypt(): Promise<void> {
  return reading.run(async (job) => {
    const [{ keys, answers }, ...claim] = query(job);
    try {
      const total = await privateHalf(keys).decryptDecimal(...claim);
      const what = `The exact sum of ${answers.name}, over ${formatCount(answers.values.length, "answer")}.`;
      return h("div", {}, h("p", { className: "figure won" }, formatDecimal(total)), hint(what));
    } catch (error) {
      if (!(error instanceof TrapdoorError && error.code === "INVALID_PROOF")) throw error;
      return notice("bad", "The result does not verify, so the owner's key refuses to decrypt it.");
    }
  });
}

/** The steps lie below the button that starts them. */
function start(): Promise<void> {
  owner.element.scrollIntoView();
  return runAll();
}

async function runAll(): Promise<void> {
  if (!dataset) await encrypt();
  if (dataset) await add();
  if (result) await audit();
  if (result) await decrypt();
}

/** Drops this and all that follows from it, with any work on them. */
function forget(from: "dataset" | "result"): void {
  if (from === "dataset") {
    dataset = undefined;
    owner.task.show();
  }
  result = undefined;
  for (const task of [server.task, auditor.task, reading]) task.show();
  showHoldings();
}

function showHoldings(): void {
  const first = (items: string[]): Child =>
    items.slice(0, 3).map((item) => h("div", {}, mono(item)));
  const publicKey = keys && "Public";
  const sum = (): Child => result && mono(glimpse(result));
  const rows = dataset?.rows ?? [];
  const size = rows.reduce((total, { length }) => total + length, 0);
  const more = (text: string): Child => hint(`${formatCount(rows.length, "row")}${text}`);
  owner.holds({
    Key:
      keys &&
      (keys.origin === "Sample"
        ? "Private, but a published sample"
        : keys.privateKey
          ? "Private"
          : "Public"),
    Answers: dataset && [first(dataset.answers.values), more("")],
  });
  server.holds({
    Key: publicKey,
    Rows: dataset && [first(rows.slice(0, 3).map(glimpse)), more(`, ${formatBytes(size)}`)],
    Result: sum(),
  });
  auditor.holds({
    Key: publicKey,
    "Dataset's id": dataset && mono(`${dataset.id.slice(0, 16)}…`),
    Question: dataset && `The sum of ${formatCount(rows.length, "row")}`,
    Result: sum(),
  });
}

function showCode(): void {
  data.answers().then(
    (answers) => keys && code.show(surveyCode(keys, answers)),
    // The data panel shows why.
    () => code.show(["// Choose a column of numbers in step 1."]),
  );
}

keyPanel.onChange = (chosen) => {
  const isFirst = !keys;
  keys = chosen;
  // A first step may already be waiting for the first key.
  if (isFirst) showHoldings();
  else forget("dataset");
  showCode();
};
data.onChange = () => {
  forget("dataset");
  showCode();
};
conduct.control.onchange = () => dataset && runAll();
showHoldings();
mount(
  data.element,
  [owner, server, auditor].map(({ element }) => element),
  panel(
    "The total",
    "step",
    columns(
      stack(
        hint("Only the owner can read it, and only if it verifies."),
        row(button("Decrypt the total", decrypt)),
      ),
      stack(reading.element),
    ),
  ),
  keyPanel.element,
  code.element,
);
