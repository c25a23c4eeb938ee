// runtimes: node node10
const a = require('./data/lib/a');
console.log(a, a === require('./data/lib/a.js'), require('./data/config').port, require.main === module);
delete require.cache[require.resolve('./data/lib/b')];
require('./data/lib/b');
try { require('./nowhere'); } catch (error) { console.log(error.code, error.message.split('\n')[0]); }
console.log(this === module.exports, module.children.length, module.loaded);
