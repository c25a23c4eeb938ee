const { Mutex } = require('./lib/mutex');

expect.extend({
  toBeSorted(received) {
    const pass = received.every((item, index) => index === 0 || received[index - 1] <= item);
    return { pass, message: () => `expected ${this.utils.printReceived(received)} to be sorted` };
  },
});
describe(Mutex, function () {
  beforeEach(function () {
    this.mutex = new Mutex();
  });
  it('keeps the order', async function () {
    const run = jest.spyOn(Mutex.prototype, 'run');
    jest.spyOn(Math, 'random').mockReturnValueOnce(0.9).mockReturnValue(0.1);
    const order = [];
    const job = (id) => () => new Promise((resolve) => setTimeout(resolve, Math.random() * 30)).then(() => order.push(id));
    await Promise.all([1, 2, 3].map((id) => this.mutex.run(job(id))));
    expect(order).toBeSorted();
    console.log(`LOG ${order} ${run.mock.contexts[0] === this.mutex}`);
  });
  it.failing('has a getter', function () {
    jest.spyOn(this.mutex, 'isLocked', 'get').mockReturnValue(true);
    console.log(`LOG ${this.mutex.isLocked}`);
    expect(this.mutex.isLocked).toBe(false);
  });
  it('mocks a constructor', () => {
    const Socket = jest.fn().mockImplementation(() => ({ close: jest.fn().mockReturnThis() }));
    const socket = new Socket('ws://x');
    console.log(`LOG ${socket.close() === socket} ${Socket.mock.instances.length} ${Socket.mock.results[0].value === socket}`);
  });
});
