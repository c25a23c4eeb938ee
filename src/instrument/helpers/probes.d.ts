/** Puts a suspended frame back on the call stack. */
declare function $ls_in(frame: object): void;
/** Takes a frame off the call stack, and passes `value` on. */
declare function $ls_out<T>(place: number, frame: object, value: T): T;
/** A new promise that is resolved with `value`. */
declare function $ls_adopt(value: unknown): Promise<unknown>;
/** Keeps the running microtask out of the trace. */
declare function $ls_unseen(): void;
