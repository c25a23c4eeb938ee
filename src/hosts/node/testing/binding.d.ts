// A place is what `place()` of `host:io` gives. Fake times are milliseconds since the clock was installed.

declare module 'host:testing' {
  export const isVitest: boolean;
  /** What `--stand-ins` has invented first, if anything. */
  export function firstInvention(): string | undefined;
  /** Queues a microtask of the runner's own. */
  export function queueStep(step: () => void, place?: number): void;
  /** Whether any microtask is queued. */
  export function hasCompany(): boolean;
  /** The promise of the test file, while it is an ES module that awaits at its top level. */
  export function pendingFile(): Promise<unknown> | undefined;
  /** Ends the process, whatever is still waiting. */
  export function endProcess(exitCode: number): never;

  export function report(event: 'started' | 'passed' | 'failed' | 'skipped', name: string, place?: number): void;
  export function reportTimeout(name: string, ms: number, place?: number): void;
  /** The line comes from `stack`, if that names one of the user's. A stray error has no test left to fail. */
  export function reportError(name: string, message: string, stack: string, isStray: boolean, place?: number): void;

  /** Adds a job to the queue of fake timers. `earlier` is the last round of the same interval. */
  export function queueFake(api: string, callback: Function, due: number, earlier?: number): number;
  export function cancelFake(job: number): void;
  /** Runs the job at once, on top of the caller. */
  export function runFake(job: number, now: number, work: () => void): void;
  export function reportClock(change: 'installed' | 'removed', now: number): void;
  export function reportAdvance(api: string, from: number, now: number, ran: number): void;
}
