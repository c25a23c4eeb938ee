// runtimes: node
import * as first from './data/settings.mjs';
console.log('same', first === (await import('./data/settings.mjs')));
await import('./data/plugin.mjs');
await import('./data/plugin.mjs');
console.log('done');
