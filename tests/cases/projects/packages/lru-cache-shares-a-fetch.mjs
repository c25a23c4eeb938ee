import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

const fetchMethod = (key) => (console.log(`LOG loading ${key}`), setTimeout(5, key.toUpperCase()));
const cache = new LRUCache({ max: 2, ttl: 50, fetchMethod });
console.log(`LOG ${await Promise.all([cache.fetch('a'), cache.fetch('a')])}`);
await setTimeout(100);
console.log(`LOG still there: ${cache.has('a')}`);
