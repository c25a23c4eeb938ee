declare module 'host:text' {
  export function encodeUtf8(text: string): Uint8Array<ArrayBuffer>;
  /** Keeps a byte order mark, and gives U+FFFD for bytes that are not UTF-8. */
  export function decodeUtf8(bytes: Uint8Array): string;
  /** Likewise, but drops the mark, as the web does with a whole file or body. */
  export function decodeText(bytes: Uint8Array): string;
  export function decodeLatin1(bytes: Uint8Array): string;
  /** Nothing, if no encoding has this label. */
  export function decoder(label: string, fatal: boolean, keepBom: boolean): Decoder | undefined;

  export interface Decoder {
    encoding: string;
    /** Nothing, if the decoder is fatal and the bytes are malformed. */
    decode(bytes: Uint8Array, last: boolean): string | undefined;
  }
}
