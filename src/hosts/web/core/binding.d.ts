declare module 'host:core' {
  export const runtime: 'node' | 'node26' | 'node10' | 'browser';
  /** The engine's own `Date`, which reads the real clock. */
  export const EngineDate: DateConstructor;
  /** Reads the virtual clock, in milliseconds since the start. */
  export function now(): number;
  export function dateNow(): number;
  /** `call` holds the thread with work that takes about this long. */
  export function work(call: string, ms: number): void;
  /** `call` holds the thread for a time that was asked for. */
  export function wait(call: string, ms: number): void;
  /** `task` stands in for native code, so it costs what that would, and not what the meters see of it. */
  export function natively<T>(nanoseconds: number, task: () => T): T;
  /** The `AsyncLocalStorage` frame, which each job carries from where it was registered. */
  export function context(): number;
  export function setContext(context: number): void;
  export function timeZone(): string;
  /** Ends the run, naming the API and the line that called it. */
  export function unsupported(api: string): never;
  export function print(stream: 'stdout' | 'stderr', text: string): void;
  export function note(
    kind:
      | 'SimulatedResponse'
      | 'StandIn'
      | 'MadeUp'
      | 'NotACallback'
      | 'CaptureInTurn'
      | 'BrowsersDiffer'
      | 'Simplified'
      | 'Random',
    text: string,
  ): void;
  /** Returns a function that makes the note, or withdraws it, for the place and step of this call. */
  export function prepareNote(kind: 'NoListener', text: string): (holds: boolean) => void;
  /** Deals with a listener's error as the runtime does. */
  export function reportError(error: unknown, isGiven?: boolean): void;
  /** Calls a listener and reports what it throws. Returns what it returned. */
  export function callListener(listener: Function, self: unknown, ...values: unknown[]): unknown;
  /** A timer that does not keep Node alive. */
  export function backgroundTimer(callback: () => void, ms: number): void;
}
