// Ways onto Node's loop. `api` and `name` label a job: the call, and the user's callback behind it.

declare module 'host:pool' {
  /** `--io-ms`. */
  export const ioMs: number | undefined;
  /** `arrive` runs in poll as each trip returns, and asks for another by returning true. */
  export function submit(
    api: string,
    name: string,
    trips: number,
    ms: number,
    arrive: () => boolean | void,
    work?: () => void,
  ): void;
  /** Calls `work` for each trip that has returned and is yet to be heard of. */
  export function catchUp(): void;
  /** Charges what the first use of `call` costs. */
  export function startUp(call: string): void;
}

declare module 'host:io' {
  /** `--net-ms`. */
  export const netMs: number;
  export function inPending(api: string, name: string, callback: () => void): void;
  /**
   * Runs in the next poll, or after `ms`. `socket` numbers what has become ready. A sequel runs in
   * this poll, straight after the current callback's drain. Returns a function that cancels the job.
   */
  export function inPoll(
    api: string,
    name: string,
    how: { ms?: number; socket?: number; place?: number; isSequel?: true },
    callback: () => void,
  ): () => void;
  export function inClosing(api: string, name: string, callback: () => void): void;
  /** Where the user's code stands, for a later job to be shown at. */
  export function place(): number | undefined;
  /** A number for a new socket, server or port. */
  export function newHandle(): number;
  /** A handle is closing that will call nothing back. */
  export function closeHandle(): void;
  /** Calls back once, if the loop is about to block with nothing that could wake it. */
  export function beforeWaitingForever(callback: () => void): void;
  /** Keeps the loop alive, until the result is released. */
  export function hold(what: string): number;
  export function release(held: number): void;
}
