// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let failed = false;
async function work(name) {
  if (failed) return;
  try {
    await sleep(10);
    throw new Error(name);
  } catch (error) {
    failed = true;
    console.log(error.message);
  }
}
work('a');
work('b');
