// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
class Calendar {
  private slots: Record<string, string> = {};
  private assertFree(slot: string) {
    if (this.slots[slot] !== undefined) throw new Error('taken');
  }
  async book(slot: string, who: string) {
    this.assertFree(slot);
    await sleep(10);
    this.assertFree(slot);
    this.slots[slot] = who;
  }
}
const calendar = new Calendar();
Promise.allSettled([calendar.book('9:00', 'a'), calendar.book('9:00', 'b')]).then((all) => console.log(all.map((it) => it.status)));
