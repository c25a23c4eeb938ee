export class Cache<T> {
  private entries = new Map<string, Promise<T>>();

  constructor(private load: (key: string) => Promise<T>, private ttl: number) {}

  get(key: string): Promise<T> {
    if (!this.entries.has(key)) {
      this.entries.set(key, this.load(key));
      setTimeout(() => this.entries.delete(key), this.ttl);
    }
    return this.entries.get(key)!;
  }
}
