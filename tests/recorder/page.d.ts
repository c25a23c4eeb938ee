interface Window {
  /** What the page has logged, and when it last did. */
  __printed: { lines: string[]; last: number };
}
