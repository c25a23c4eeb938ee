import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Row } from './lib/db.js';
import { retries } from './lib/config.json';

process.nextTick(() => console.log('LOG tick'));
queueMicrotask(() => console.log('LOG microtask'));
{
  await using db = await connect();
  const rows: Row[] = await db.query();
  console.log(`LOG ${rows.length} row, ${retries} retries`);
}
const { default: late } = await import('./lib/late');
await sleep(1);
console.log(`LOG ${late()} from ${import.meta.url.split('/').pop()}`);
