// runtimes: node
const fail = () => Promise.reject(new Error('no'));
async function main() {
  try {
    const first = fail();
    fail().catch(() => console.log('background failed'));
    await Promise.all([first]);
  } catch (error) {
    console.log(error.message);
  }
}
main();
