const flush = () => new Promise(jest.requireActual('timers').setImmediate);
async function save(api, toast) { await api.put(); toast('saved'); setTimeout(() => toast(null), 3000); }
describe.each([{ ms: 2999, calls: 1 }, { ms: 3000, calls: 2 }])('after $ms ms', ({ ms, calls }) => {
  beforeAll(() => { jest.useFakeTimers(); });
  afterAll(() => { jest.useRealTimers(); });
  afterEach(() => { jest.clearAllTimers(); });
  test(`toasts ${calls} times`, async () => {
    const toast = jest.fn();
    save({ put: jest.fn().mockResolvedValue() }, toast);
    await flush();
    jest.advanceTimersByTime(ms);
    console.log(`LOG ${expect.getState().currentTestName}: ${JSON.stringify(toast.mock.calls)}`);
    expect(toast.mock.calls).toHaveLength(calls);
  });
});
