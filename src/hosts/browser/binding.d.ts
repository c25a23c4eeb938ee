declare module 'host:browser' {
  /** How a task shows in the trace. One without a `kind` is an errand of the browser's, and does not. */
  export interface Task {
    kind?: 'Event' | 'Message' | 'Network' | 'Observer' | 'PostTask' | 'Yield';
    api?: string;
    /** The page's callback, whose name the task takes. */
    callback?: unknown;
    /** Its place in the source, from `here`, if that is not where the page's code stands now. */
    at?: number;
    /** The number, from 1, of the port that it comes by. */
    lane?: number;
    priority?: string;
    delay?: number;
  }

  interface Hooks {
    /** These two return true if a listener has dealt with it. */
    error(error: unknown, message: string, file: string, line: number, column: number): boolean;
    rejection(type: string, promise: Promise<unknown>, reason: unknown): boolean;
    milestone(milestone: import('host:loading').Milestone): void;
    /** Takes over the last step of loading. */
    completeWhenLoaded(): true;
    /** A frame is about to run its animation callbacks. */
    frameBegins(timestamp: number): void;
    /** A frame has run its animation callbacks. */
    layout(): void;
    /** The elements that their styles hide, for the page pane. */
    unseen(): number[];
    longTask(startTime: number, duration: number): void;
    /** The address that an import map gives for a specifier. */
    mapImport(specifier: string): string | undefined;
  }

  /** The window's `on...` properties. */
  export const windowHandlers: string[];
  export function hook<Name extends keyof Hooks>(name: Name, listener: Hooks[Name]): void;
  /** Where the page's code stands. */
  export function here(): number | undefined;
  /** Queues a task. Its `steps` call the page through `callListener`. */
  export function post(task: Task, steps: () => void): number;
  export function cancel(id: number): void;
  export function reprioritize(id: number, task: Task): void;
  /** Runs `steps` now, as a job of their own. */
  export function runAs(task: Task, steps: () => void): void;
  /** Queues the microtask of the mutation observers, under the name of the `first` one's callback. */
  export function queueObservers(steps: () => void, first: Function): void;
  /** Whether a real click is waiting. */
  export function isInputPending(): boolean;
  /** Says whether frames have observers to call, and if so asks for one. */
  export function observeFrames(isObserved: boolean): void;
  /** Asks for a frame; in a frame, for the next one. */
  export function requestFrame(): void;
  /** Asks for a frame at a later time, in place of any that was asked for in this way. */
  export function bookFrame(atMs: number | undefined): void;
}
