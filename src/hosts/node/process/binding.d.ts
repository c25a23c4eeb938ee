declare module 'host:process' {
  /** The global itself, with `nextTick` on it. */
  export const process: any;
  /** What `--env` gave, as pairs. */
  export const env: string[][];
  /** The arguments after `--`. */
  export const args: string[];
  export const mainPath: string;
  export const version: string;
  /** `find` gives the function, if any, that takes an uncaught error in place of the listeners. */
  export function setCaptorFinder(find: () => Function | null | undefined): void;
  export function exit(code?: number): never;
  /** Ends the run as a signal does, with no `exit` event. */
  export function dieOf(signal: string, code: number): never;
}
