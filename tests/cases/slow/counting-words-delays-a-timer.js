// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
const words = Array.from({ length: 40_000 }, (_, i) => `word${i}`);
const tally = {};
for (let round = 0; round < 60; round++) for (const word of words) tally[word] = (tally[word] ?? 0) + 1;
setTimeout(() => console.log('set after, 0 ms'));
