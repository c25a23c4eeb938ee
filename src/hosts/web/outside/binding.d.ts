declare module 'host:responses' {
  export function hasResponse(spellings: string[]): boolean;
  /** What `--respond` has for the next request to this URL. Without a `status`, the request fails. */
  export function takeResponse(
    spellings: string[],
  ): { delay?: number; status?: number; bytes: Uint8Array; type: string } | undefined;
}
