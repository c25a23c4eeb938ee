// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const view = { text: '' };
let finished = 0;
async function upload(name, ms) {
  const size = await sleep(ms).then(() => name.length);
  finished += 1;
  view.text = `${finished} of 3 done, the last of ${size} bytes`;
}
upload('first', 70);
setTimeout(upload, 15, 'two', 20);
setTimeout(upload, 30, 'x', 20);
setTimeout(() => console.log(view.text), 120);
