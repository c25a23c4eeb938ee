declare module 'host:imports' {
  export function resolveModule(probe: number, specifier: string): string;
  export function importModule(address: string): Promise<unknown>;
}
