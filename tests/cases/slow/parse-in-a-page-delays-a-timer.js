// runtimes: browser
const text = `[${'{"id":1,"name":"abc"},'.repeat(600_000)}0]`;
setTimeout(() => console.log('set before, 15 ms'), 15);
JSON.parse(text);
setTimeout(() => console.log('set after, 0 ms'));
