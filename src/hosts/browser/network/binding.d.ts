declare module 'host:network' {
  export const pageAddress: string;
  export const netMs: number;
  /** The file in the snippet's folder that an address stands for. */
  export function read(address: string): Uint8Array | undefined;
}
