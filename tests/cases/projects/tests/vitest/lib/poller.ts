export enum Status { Busy, Done }
export class Poller {
  constructor(private check: () => Promise<Status>) {}
  async run() { for (let n = 1; ; n++) { if (await this.check() === Status.Done) return n; await new Promise((r) => setTimeout(r, 1000)); } }
}
