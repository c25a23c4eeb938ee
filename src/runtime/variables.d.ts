declare module 'host:variables' {
  /** What `getters` returns at a step is shown there before the variables, each under its key. */
  export function offer(getters: () => Record<string, () => unknown>): void;
}
