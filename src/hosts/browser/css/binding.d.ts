declare module 'host:css' {
  export type Declaration = [name: string, value: string, isImportant: boolean];
  /** Judges one term of a condition, such as `screen` or `(display: grid)`. Nothing, if it cannot tell. */
  type Test = (term: string) => boolean | undefined;

  export interface Parsed {
    /** The weakest first. A later layer has a greater number. */
    rules: [selector: string, layer: number, declarations: Declaration[]][];
    keyframes: [name: string, frames: [prelude: string, declarations: Declaration[]][]][];
  }

  export function parseSheets(texts: string[], media: Test, supports: Test): Parsed;
  export function parseDeclarations(text: string): Declaration[];
  export function holds(condition: string, test: Test): boolean | undefined;
  export function isSelector(text: string): boolean;
  /** The red, green and blue of a colour such as `teal`. */
  export function namedColor(name: string): number[] | undefined;
}
