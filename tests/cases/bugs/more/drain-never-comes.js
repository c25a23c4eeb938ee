// runtimes: node
const { PassThrough } = require('node:stream');
const { once } = require('node:events');
async function main() {
  const body = new PassThrough({ highWaterMark: 4 });
  for (const part of ['hello', 'world']) if (!body.write(part)) await once(body, 'drain');
  body.end();
  body.on('data', (chunk) => console.log(`${chunk}`));
}
main();
