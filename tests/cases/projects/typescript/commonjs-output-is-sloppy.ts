import { EventEmitter } from 'events';
enum K { A }
const frozen = Object.freeze({ n: 1 }) as { n: number };
function lost(this: any) { console.log('LOG', this === undefined); try { frozen.n = 2; console.log('LOG silent'); } catch { console.log('LOG threw'); } }
Promise.resolve(new EventEmitter()).then(lost);
