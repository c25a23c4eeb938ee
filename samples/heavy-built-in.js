// Watch JSON.parse hold the thread: built-ins
// are synchronous too, so the timer is late.
const row = '{"id":1,"name":"ada"},';
const json = `[${row.repeat(300000)}null]`;

const set = Date.now();
setTimeout(() => {
  const isLate = Date.now() - set > 15;
  console.log(isLate ? 'late' : 'on time');
}, 5);
const rows = JSON.parse(json);
console.log('parsed', rows.length);
