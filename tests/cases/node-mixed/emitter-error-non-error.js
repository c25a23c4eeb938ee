// runtimes: node node10
const e = new (require('events'))();
for (const v of ['text', { code: 1 }, undefined]) try { e.emit('error', v); } catch (x) { console.log(x.code, x.message, x.context); }
try { e.on('x', 'nope'); } catch (x) { console.log(x.message); }
try { e.setMaxListeners(-1); } catch (x) { console.log(x.message); }
