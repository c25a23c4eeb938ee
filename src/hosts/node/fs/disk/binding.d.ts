/** A call that fails throws its code, such as `'ENOENT'`. Paths may be relative. */
declare module 'host:disk' {
  export type Kind = 'file' | 'folder' | 'link';
  export type Stat = {
    kind: Kind;
    size: number;
    modified_ms: number;
    accessed_ms?: number;
    mode?: number;
    format?: number;
  };

  export interface File {
    stat(): Stat;
    read(position: number, length: number): Uint8Array;
    write(position: number, bytes: Uint8Array): void;
    resize(size: number): void;
    setMode(mode: number): void;
    touch(accessedMs: number, modifiedMs: number): void;
  }

  /** Answers for any path, so what it says must not reach the program. */
  export function kind(path: string): Kind;
  export function stat(path: string): Stat;
  export function linkStat(path: string): Stat;
  export function realPath(path: string): string;
  export function linkTarget(path: string): string;
  export function list(path: string): [string, Kind][];
  export function makeFolder(path: string): void;
  /** Takes away whatever is there, with no checks. */
  export function remove(path: string): void;
  export function rename(from: string, to: string): void;
  export function symlink(target: string, path: string): void;
  /** A second name for a file. */
  export function link(existing: string, path: string): void;
  export function setMode(path: string, mode: number): void;
  export function open(path: string): File;
  /** An empty file, whether or not there was one. */
  export function create(path: string): File;
  /** Supplies a missing file, if `--stand-ins` asks for that. */
  export function invent(path: string): boolean;
  export function cwd(): string;
  export function chdir(path: string): void;
}
