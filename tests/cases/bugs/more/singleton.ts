// runtimes: node
class Client {
  private static instance?: Client | Promise<Client>;
  static made = 0;
  private static async open() { Client.made++; await new Promise((r) => setTimeout(r, 10)); return new Client(); }
  static async get() {
    if (Client.instance === undefined) {
      Client.instance = await Client.open();
    }
    return Client.instance;
  }
}
Promise.all([Client.get(), Client.get()]).then(() => console.log(Client.made));
