declare module 'host:process' {
  /** The global itself, with `nextTick` on it. */
  export const process: any;
  /** What `--env` gave, as pairs. */
  export const env: string[][];
  /** Gives a note if the shell has set this variable. */
  export function noteIfInShell(name: string): void;
  export function noteListing(): void;
  /** The arguments after `--`. */
  export const args: string[];
  export const mainPath: string;
  export const version: string;
  /** `find` gives the function, if any, that takes an uncaught error in place of the listeners. */
  export function setCaptorFinder(find: () => Function | null | undefined): void;
  export function exit(code?: number): never;
  /** Ends the run as a signal does, with no `exit` event. */
  export function dieOf(signal: string, code: number, isOwn: boolean): never;
}

declare module 'host:input' {
  export const PIECE: number;
  /** Those of `--stdin`, in order. */
  export const parts: [length: number, atMs: number][];
  /** The piece of stdin with this number. Only the last is shorter than `PIECE`. */
  export function piece(number: number): Uint8Array<ArrayBuffer>;
}
