// runtimes: node
console.log('start');
let html = '';
setTimeout(() => console.log('set before, 150 ms'), 150);
for (let i = 0; i < 10_000; i++) html = `${html}<li>${i}</li>`;
setTimeout(() => console.log('set after, 0 ms'));
