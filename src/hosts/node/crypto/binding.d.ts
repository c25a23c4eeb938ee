declare module 'host:codecs' {
  /** From the run's seed. */
  export function randomBytes(size: number): Uint8Array;
  /** With a key, an HMAC. */
  export function digest(hash: string, data: Uint8Array, key: Uint8Array | undefined): Uint8Array;
  export function pbkdf2(
    hash: string,
    password: Uint8Array,
    salt: Uint8Array,
    rounds: number,
    size: number,
  ): Uint8Array;
  /** `costs` is log2(N), r and p. */
  export function scrypt(password: Uint8Array, salt: Uint8Array, costs: number[], size: number): Uint8Array;
  /** `mode` is the name of Node's function. Each call of the result gives up to `room` bytes. */
  export function zlib(mode: string, level: number): (input: Uint8Array, flush: number, room: number) => ZlibStep;
  export function crc32(data: Uint8Array): number;
  /** Nothing, while the head is incomplete. Throws if the bytes are not HTTP. */
  export function parseHead(bytes: Uint8Array, isRequest: boolean): Head | undefined;

  export interface ZlibStep {
    /** How much of the input was taken. */
    used: number;
    output: Uint8Array;
    isOver: boolean;
    error?: string;
  }

  export interface Head {
    size: number;
    minorVersion: number;
    rawHeaders: string[];
    method?: string;
    url?: string;
    statusCode?: number;
    statusMessage?: string;
  }
}
