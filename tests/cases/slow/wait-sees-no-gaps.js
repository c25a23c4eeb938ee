// runtimes: node
let [last, gaps, rounds] = [performance.now(), 0, 0];
for (const end = last + 200; last < end; rounds++) {
  const now = performance.now();
  if (now - last > 0.5) gaps++;
  last = now;
}
console.log('hardly any gaps:', gaps < 100, 'many rounds:', rounds > 100_000);
