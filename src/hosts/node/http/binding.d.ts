declare module 'host:http' {
  /** Nothing, while the head is incomplete. Throws if the bytes are not HTTP. */
  export function parseHead(bytes: Uint8Array, isRequest: boolean): Head | undefined;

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
