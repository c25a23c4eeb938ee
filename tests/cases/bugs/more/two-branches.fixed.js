// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const screen = { query: '', message: '' };
async function find(query) {
  screen.query = query;
  const hits = await sleep(query === 'zz' ? 70 : 15).then(() => (query === 'zz' ? [] : [query]));
  if (screen.query !== query) return;
  if (hits.length === 0) screen.message = 'nothing found';
  else screen.message = `${hits.length} found`;
}
find('zz');
setTimeout(find, 15, 'a');
setTimeout(() => console.log(screen), 120);
