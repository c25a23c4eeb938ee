// runtimes: node browser
async function fail() {
  await null;
  throw new Error('failed');
}
class Service {
  async load() {
    const result = await fail();
    return result;
  }
}
async function main(start) {
  try {
    await start();
  } catch (error) {
    const frames = error.stack.split('\n').filter((line) => line.includes('at async'));
    console.log(frames.map((line) => line.trim().replace(/\(.*:(\d+:\d+)\)/, '$1')).join(', '));
  }
}
main(() => new Service().load());
