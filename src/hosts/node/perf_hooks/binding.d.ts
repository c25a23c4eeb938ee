declare module 'host:activity' {
  /** Nothing, until the loop has started. */
  export function loopStart(): number | undefined;
  /** How long poll has blocked in all. */
  export function idleTime(): number;
  export function loopCount(): number;
  /** What keeps the loop alive, by Node's names. */
  export function resources(): string[];
}
