// runtimes: node
const text = 'QUJD'.repeat(5_000_000);
setTimeout(() => console.log('set before, 80 ms'), 80);
Buffer.from(text, 'base64');
Buffer.from(text.slice(0, 2_000_000), 'utf16le').toString('utf16le');
setTimeout(() => console.log('set after, 0 ms'));
