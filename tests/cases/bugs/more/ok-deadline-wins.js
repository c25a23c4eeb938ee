// runtimes: node
const slowQuery = () => new Promise((resolve) => setTimeout(resolve, 500, 'rows'));
async function within(ms, work) {
  let timer;
  try {
    return await Promise.race([work, new Promise((_, reject) => (timer = setTimeout(reject, ms, new Error('late'))))]);
  } finally {
    clearTimeout(timer);
  }
}
within(30, slowQuery()).catch((error) => console.log(error.message));
