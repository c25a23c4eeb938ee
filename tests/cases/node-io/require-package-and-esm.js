// runtimes: node
const { tiny, modern } = require('./data/lib/packages');
tiny(console.log);
modern().then((it) => it.default()).then(console.log);
console.log(require('./data/lib/quick.mjs').count);
try { require('./data/lib/slow.mjs'); } catch (error) { console.log(error.code); }
