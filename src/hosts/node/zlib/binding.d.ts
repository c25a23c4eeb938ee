declare module 'host:zlib' {
  /** `mode` is the name of Node's function. Each call of the result gives up to `room` bytes. */
  export function open(mode: string, level: number): (input: Uint8Array, flush: number, room: number) => ZlibStep;
  export function crc32(data: Uint8Array, earlier: number): number;

  export interface ZlibStep {
    /** How much of the input was taken. */
    used: number;
    output: Uint8Array;
    isOver: boolean;
    error?: string;
  }
}
