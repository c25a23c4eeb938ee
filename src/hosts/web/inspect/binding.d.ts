declare module 'host:inspect' {
  /** `util.inspect`, with the runtime's own defaults. */
  export function inspect(value: unknown, options?: object): string;
  /** `util.formatWithOptions`. */
  export function format(options: object | undefined, ...values: unknown[]): string;
  /** The engine's name for the kind of object, such as `Map`, `Proxy` or `Array Iterator`. */
  export function className(object: object): string;
  /** The object behind `util.inspect.defaultOptions`. */
  export function defaultOptions(): object;
  /** The text of the statement that the user's code is running. */
  export function runningSource(): string | undefined;
  /** The terminal columns that the text takes. */
  export function width(text: string): number;
  export function stripEscapes(text: string): string;
}
