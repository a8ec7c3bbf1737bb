/** Load a CSV file and pick a column. */

import { columns, disclosure, hint, panel, row, stack, table } from "../ui/blocks.js";
import { downloadButton } from "../ui/bytes.js";
import { type Child, fill, h } from "../ui/dom.js";
import {
  type Field,
  FieldError,
  FileField,
  optionsOf,
  selectField,
  textField,
} from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { type Job, Task } from "../ui/task.js";
import type { Column } from "./column.js";
import type { DecimalMark } from "./numbers.js";
import type { Reading, Settings } from "./reading.js";
import sample from "./sample.csv?raw";
import { MAX_CSV_BYTES, ONE_COLUMN, type Setting } from "./sheet.js";

const PREVIEW_COLUMNS = 4;
const LISTED_ROWS = 8;
const AUTOMATIC: [string, string] = ["", "Find it in the file"];

export type Answers = Column & { name: string };

export class DataPanel {
  readonly element: HTMLElement;
  onChange: () => void = () => {};
  readonly #upload = new FileField("Your CSV file", MAX_CSV_BYTES);
  readonly #column = selectField("Column to add up", []);
  readonly #settings: Record<Setting, Field> = {
    separator: selectField("Separator", [
      AUTOMATIC,
      [",", "Comma"],
      [";", "Semicolon"],
      ["\t", "Tab"],
      ["|", "Bar"],
      [ONE_COLUMN, "None: one column"],
    ]),
    decimalMark: selectField("Decimal mark", [AUTOMATIC, [".", "Point"], [",", "Comma"]]),
    headerRow: textField("Row of names"),
  };
  readonly #advanced: HTMLDetailsElement;
  readonly #preview = stack();
  readonly #task = new Task();
  #answers: Answers | undefined;
  #settled: Promise<void> = Promise.resolve();

  constructor(action: Child) {
    const settings = Object.values(this.#settings);
    this.#advanced = disclosure(
      "How the file is read",
      row(settings.map(({ element }) => element)),
    );
    // Cancelling the file dialog can empty the field, which brings the sample back.
    this.#upload.control.onchange = () => {
      for (const setting of settings) setting.value = "";
      this.#reload(false);
    };
    for (const setting of settings)
      setting.control.onchange = () => this.#reload(setting === this.#settings.decimalMark);
    this.#column.control.onchange = () => this.#reload(true);
    const controls = stack(this.#upload.element, this.#column.element, this.#advanced, action);
    this.element = panel(
      "The answers",
      "step",
      columns(controls, stack(this.#preview, this.#task.element)),
    );
    this.#reload(false);
  }

  /** The chosen column, once the file has been read. */
  async answers(): Promise<Answers> {
    for (let awaited: unknown; awaited !== this.#settled; await awaited) awaited = this.#settled;
    if (this.#answers) return this.#answers;
    throw new Error("There is no column of numbers yet. See the message in step 1.");
  }

  #reload(keepColumn: boolean): void {
    this.#answers = undefined;
    if (!keepColumn) fill(this.#column.control);
    fill(this.#preview);
    this.#settled = this.#task.run((job) => this.#upload.blame(() => this.#load(job)));
    this.onChange();
  }

  async #load({ signal }: Job): Promise<Child> {
    const { separator, decimalMark, headerRow } = this.#settings;
    const whole = (field: Field): number | undefined => {
      if (/^\d*$/.test(field.value.trim()))
        return field.value.trim() ? Number(field.value) : undefined;
      throw new FieldError(field, "Enter a row's number, or 0 if the file has no names.");
    };
    const settings: Settings = {
      separator: separator.value || undefined,
      mark: (decimalMark.value || undefined) as DecimalMark | undefined,
      headerRow: whole(headerRow),
      index: whole(this.#column),
    };
    const isSample = !this.#upload.control.files?.length;
    const text = isSample ? sample : await this.#upload.file.text();
    const { table, column, fault } = await readInWorker(text, settings, signal);
    if (table) this.#showTable(table);
    if (!table || !column) {
      if (fault?.setting) this.#advanced.open = true;
      const field = fault?.setting
        ? this.#settings[fault.setting]
        : table
          ? this.#column
          : this.#upload;
      throw new FieldError(field, String(fault?.message));
    }
    this.#answers = { ...column, name: String(table.names[table.index]) };
    return [
      hint(
        `${formatCount(column.values.length, "answer")}${isSample ? ", made up as a sample" : ""}.`,
        leftOut(column.unanswered, "no answer"),
        leftOut(column.summaries, "the sheet's own totals"),
      ),
      isSample && row(downloadButton("Download the sample", "survey.csv", () => sample)),
    ];
  }

  #showTable({ names, lines, index }: NonNullable<Reading["table"]>): void {
    fill(this.#column.control, optionsOf(names.map((name, at) => [String(at), name])));
    this.#column.value = String(index);
    const first = Math.max(0, index + 1 - PREVIEW_COLUMNS);
    const shown = [...names.keys()].slice(first, first + PREVIEW_COLUMNS);
    const rows = lines.map(({ cells }) =>
      shown.map((at) => h(at === index ? "mark" : "span", {}, cells[at]?.slice(0, 40))),
    );
    fill(
      this.#preview,
      table(
        shown.map((at) => String(names[at])),
        rows,
      ),
    );
  }
}

function leftOut(rows: number[], why: string): string | false {
  const more = rows.length > LISTED_ROWS ? ` and ${rows.length - LISTED_ROWS} more` : "";
  const list = `row${rows.length > 1 ? "s" : ""} ${rows.slice(0, LISTED_ROWS).join(", ")}${more}`;
  return rows.length > 0 && ` Left out, as ${why}: ${list}.`;
}

function readInWorker(text: string, settings: Settings, signal: AbortSignal): Promise<Reading> {
  signal.throwIfAborted();
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return new Promise<Reading>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) =>
      reject(new Error(event.message || "The file's reader did not start."));
    worker.postMessage({ text, settings });
  }).finally(() => worker.terminate());
}
