declare module 'host:process' {
  /** The global itself, with `nextTick` on it. */
  export const process: any;
  export function exit(code?: number): never;
}
