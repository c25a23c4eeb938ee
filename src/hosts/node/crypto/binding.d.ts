declare module 'host:crypto' {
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
}
