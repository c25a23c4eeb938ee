declare module 'host:modules' {
  export const builtinNames: string[];
  export function requireFrom(path: string): (id: string) => any;
  /** The file whose code called the function that calls this. */
  export function callerName(): string;
  /** Queues a microtask that shows as the runtime's own. */
  export function internalStep(callback: () => void): void;
  export function prepareImport(
    importer: string,
    specifier: string,
    type: string | undefined,
  ): {
    name: string;
    /** How many levels of imports had to be loaded under it. Nothing, if it was loaded already. */
    depth?: number;
    /** Throws what the module throws. `finished` is there if it has stopped at an `await`. */
    run(): { namespace: object; finished?: Promise<void> };
  };
}
