// runtimes: node
const text = 'a b&c=é '.repeat(1_200_000);
setTimeout(() => console.log('set before, 30 ms'), 30);
decodeURIComponent(encodeURIComponent(text));
setTimeout(() => console.log('set after, 0 ms'));
