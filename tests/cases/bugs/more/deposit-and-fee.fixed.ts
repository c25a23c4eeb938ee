// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
class Account {
  private balance = 100;
  async addInterest(): Promise<void> {
    await sleep(30);
    const grown = this.balance * 1.5;
    this.balance = grown;
  }
  chargeFee(): void { this.balance -= 10; }
  toString() { return String(this.balance); }
}
const account = new Account();
account.addInterest().then(() => console.log(`${account}`));
setTimeout(() => account.chargeFee(), 10);
