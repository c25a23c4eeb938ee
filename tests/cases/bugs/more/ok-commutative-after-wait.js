// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const stats = { total: 0, seen: {}, last: null };
async function count(word, ms) {
  const before = stats.total;
  await sleep(ms);
  stats.total += 1;
  stats.seen[word] = (stats.seen[word] || 0) + 1;
  stats.last = word;
  console.log(`${word}: ${before} before, ${stats.total} now`);
}
count('a', 40);
setTimeout(count, 10, 'b', 10);
