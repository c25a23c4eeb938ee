// runtimes: node
import { PassThrough, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
const stop = new AbortController();
setTimeout(() => stop.abort(), 20);
await pipeline(new PassThrough(), new Writable({ write() {} }), { signal: stop.signal }).catch((error) => console.log(error.name));
