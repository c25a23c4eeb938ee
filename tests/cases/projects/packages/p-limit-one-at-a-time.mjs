import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';

const limit = pLimit(1);
const all = [20, 5].map((ms) => limit(async () => console.log(`LOG ${await setTimeout(ms, ms)}, ${limit.pendingCount} pending`)));
console.log(`LOG active ${limit.activeCount}`);
await Promise.all(all);
