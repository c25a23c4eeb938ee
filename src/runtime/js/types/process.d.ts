declare module 'host:process' {
  /** The global itself, with `nextTick` on it. */
  export const process: any;
  /** What `--env` gave, as pairs. */
  export const env: string[][];
  /** The arguments after `--`. */
  export const args: string[];
  export const mainPath: string;
  export const version: string;
  export function exit(code?: number): never;
}
