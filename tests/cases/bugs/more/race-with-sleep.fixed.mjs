// runtimes: node
import { setTimeout as sleep } from 'node:timers/promises';

async function query() { await sleep(20); return 'rows'; }
const stop = new AbortController();
const result = await Promise.race([query(), sleep(700, 'timed out', { signal: stop.signal })]);
stop.abort();
console.log(result);
