declare module 'host:inspect' {
  /** `util.inspect`, with the runtime's own defaults. */
  export function inspect(value: unknown, options?: object): string;
  /** `util.formatWithOptions`. */
  export function format(options: object | undefined, ...values: unknown[]): string;
  /** The engine's name for the kind of object, such as `Map`, `Proxy` or `Array Iterator`. */
  export function className(object: object): string;
  /** The terminal columns that the text takes. */
  export function width(text: string): number;
  export function stripEscapes(text: string): string;
}
