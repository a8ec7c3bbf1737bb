/** Hands lists of calls to workers, or runs them inline where there are none. */

import type { Call, Name, Report, Result } from "./calls.js";
import { TrapdoorError } from "./errors.js";
import type { Instance } from "./instance.js";
import { Queue } from "./queue.js";
import { Remote } from "./remote.js";
import { breathe, hasTime } from "./turn.js";

export interface JobOptions {
  /** A job that has not started when this aborts never starts. */
  signal?: AbortSignal | undefined;
  /** Takes a few milliseconds at most, so the calling thread may do it if it has time. */
  brief?: boolean;
}

export interface Done<T = unknown> extends Report<T> {
  /** Counted from 1, or null for the calling thread. */
  worker: number | null;
}

interface Job {
  calls: readonly Call[];
  signal: AbortSignal | undefined;
  mayRetry: boolean;
  resolve(done: Done): void;
  reject(reason: unknown): void;
}

interface Member {
  id: number;
  remote: Remote;
  state: "starting" | "idle" | "busy";
}

export class Pool {
  /** The calling thread's own instance. */
  readonly here: Instance;
  #size: number;
  readonly #workerUrl: string | URL | undefined;
  readonly #members = new Set<Member>();
  readonly #queue = new Queue<Job>();
  #runningInline = false;
  #awaitingTurn = false;
  #retired = false;

  constructor(here: Instance, size: number, workerUrl: string | URL | undefined) {
    this.here = here;
    this.#size = size;
    this.#workerUrl = workerUrl;
  }

  /** The most workers that will run. It falls when a worker cannot start. */
  get size(): number {
    return this.#size;
  }

  /** How many more jobs could run side by side right now. */
  get vacancies(): number {
    return Math.max(0, this.#size - this.#count("busy") - this.#queue.length);
  }

  async submit<N extends Name>(
    calls: readonly Call<N>[],
    { signal, brief }: JobOptions = {},
  ): Promise<Done<Result<N>>> {
    signal?.throwIfAborted();
    // One job on its own is done sooner in the next turn than by a worker that has yet to start.
    if (brief && this.#members.size === 0 && !this.#awaitingTurn && !hasTime()) {
      this.#awaitingTurn = true;
      await breathe();
      this.#awaitingTurn = false;
      signal?.throwIfAborted();
    }
    if (brief && hasTime()) return { ...this.here.run(calls), worker: null };
    const done = new Promise<Done>((resolve, reject) => {
      const mayRetry = !calls.some((call) => call.transfer);
      this.#queue.push({ calls, signal, mayRetry, resolve, reject });
    });
    this.#pump();
    return done as Promise<Done<Result<N>>>;
  }

  /** Runs a clean-up call on every thread, after the work that it already has. */
  broadcast(call: Call): void {
    this.here.run([call]);
    // A worker that fails has nothing left to clean up.
    for (const { remote } of this.#members) remote.run([call]).catch(() => {});
  }

  /** Hands the workers the module that the calling thread now has. */
  shareModule(): void {
    for (const { remote } of this.#members) remote.use(this.here.module);
  }

  /** Starts every worker, and waits until each is ready or has failed. */
  async startAll(): Promise<void> {
    while (this.#members.size < this.#size) this.#hire();
    await Promise.allSettled([...this.#members].map(({ remote }) => remote.ready));
  }

  /** Lets the jobs already submitted finish, then stops the workers. */
  retire(): void {
    this.#retired = true;
    this.#pump();
  }

  #count(state: Member["state"]): number {
    let count = 0;
    for (const member of this.#members) if (member.state === state) count++;
    return count;
  }

  #pump(): void {
    // The worker that finished last goes first. Its core is the one that this thread is not on.
    for (const member of [...this.#members].reverse()) {
      if (member.state !== "idle") continue;
      const job = this.#nextJob();
      if (job) this.#assign(member, job);
      else if (this.#retired) member.remote.stop();
    }
    while (this.#members.size < this.#size && this.#count("starting") < this.#queue.length) {
      this.#hire();
    }
    if (this.#size === 0 && !this.#runningInline) void this.#runInline();
  }

  #nextJob(): Job | undefined {
    for (;;) {
      const job = this.#queue.shift();
      if (!job?.signal?.aborted) return job;
      job.reject(job.signal.reason);
    }
  }

  #hire(): void {
    const taken = new Set([...this.#members].map((member) => member.id));
    let id = 1;
    while (taken.has(id)) id++;
    const remote = new Remote(this.here.module, this.#workerUrl, () =>
      this.#members.delete(member),
    );
    const member: Member = { id, remote, state: "starting" };
    this.#members.add(member);
    remote.ready.then(
      () => this.#release(member),
      () => {
        this.#members.delete(member);
        this.#size = Math.min(this.#size, this.#members.size);
        this.#pump();
      },
    );
  }

  #assign(member: Member, job: Job): void {
    member.state = "busy";
    member.remote.run(job.calls).then(
      (report) => {
        this.#release(member);
        job.resolve({ ...report, worker: member.id });
      },
      (cause) => {
        const message = "A worker stopped during this call. It has been replaced: try again.";
        if (job.mayRetry) this.#queue.pushFront({ ...job, mayRetry: false });
        else job.reject(new TrapdoorError("WORKER_FAILED", message, { cause }));
        this.#release(member);
      },
    );
  }

  #release(member: Member): void {
    member.state = "idle";
    if (this.#members.delete(member)) this.#members.add(member);
    this.#pump();
  }

  async #runInline(): Promise<void> {
    this.#runningInline = true;
    while (this.#queue.length > 0) {
      await breathe();
      const job = this.#nextJob();
      job?.resolve({ ...this.here.run(job.calls), worker: null });
    }
    this.#runningInline = false;
  }
}
