// runtimes: node
import { on, EventEmitter } from 'node:events';
const e = Object.assign(new EventEmitter(), { pause() { console.log('pause'); }, resume() { console.log('resume'); } });
const it = on(e, 'x', { highWaterMark: 2, lowWaterMark: 1 });
for (let i = 0; i < 4; i++) e.emit('x', i);
for await (const [i] of it) { console.log(i); if (i === 3) break; }
console.log(e.listenerCount('x'));
