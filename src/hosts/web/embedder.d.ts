/** What the shared APIs leave to the runtime at hand. Each runtime's `embedder.js` supplies it. */
declare module 'host:embedder' {
  /** How messages reach ports. */
  export function deliveryFor(ends: WeakMap<object, any>, deliverOldest: Function, takeOldest: Function): any;
  export function compressionStreams(): { CompressionStream: any; DecompressionStream: any };

  /** Node's errors, with their codes. */
  export function errors(): any;
  /** Node warns of a leak when a target has too many listeners. */
  export function checkListenerCount(target: object, type: string, count: number): void;

  /** The browser fills a `FormData` from a form. */
  export function fillIn(data: object, form: unknown, submitter: unknown): void;
  /** A new `blob:` address of the page's. */
  export function newBlobAddress(): string;
  export function watchLongTasks(listener: (startTime: number, duration: number) => void): void;
}
