declare module 'host:imports' {
  export function resolveModule(probe: number, specifier: string): [name: string, address: string];
  export function importModule(name: string): Promise<unknown>;
}
