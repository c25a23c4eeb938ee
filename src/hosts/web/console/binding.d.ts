declare module 'host:console' {
  /** Makes the global console write through this stream whenever its `write` has been replaced. */
  export function watch(name: 'stdout' | 'stderr', stream: object): void;
  /** Gives an object the methods of a console that writes to these streams. */
  export function setUp(console: object, stdout: object, stderr: object, groupIndentation: number): void;
}
