declare module 'host:url' {
  /** The fields of a `URL`, from `href` to `hash`. */
  type Parts = Record<string, string>;

  export function parse(input: string, base: string | undefined): Parts | undefined;
  /** The address after one of its setters. A value that does not fit changes nothing. */
  export function change(href: string, field: string, value: string): Parts;
  export function parseQuery(query: string): string[][];
  export function serializeQuery(pairs: string[][]): string;
}
