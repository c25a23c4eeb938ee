// runtimes: node
const find = (q, ms) => new Promise((resolve) => setTimeout(resolve, ms, `hits for ${q}`));
const results = new Map();
const view = { query: '', text: '' };
const render = () => { view.text = results.get(view.query) ?? 'loading'; };
async function search(q, ms) {
  view.query = q;
  render();
  results.set(q, await find(q, ms));
  render();
}
search('a', 60);
setTimeout(search, 10, 'ab', 10);
setTimeout(() => console.log(view), 100);
