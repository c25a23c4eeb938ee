// runtimes: node
import slow from './data/lib/slow.mjs';
import { bump, count } from './data/lib/quick.mjs';
import { done } from './data/lib/a.js';
import config from './data/config.json' with { type: 'json' };
import { twice } from './data/lib/typed.ts';
import { createRequire } from 'node:module';
bump();
console.log(slow, count, done, config, twice(2), import.meta.main, import.meta.url.endsWith('await.mjs'));
console.log(createRequire(import.meta.url)('./data/config.json') === config);
