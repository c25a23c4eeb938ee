// runtimes: node
import './data/lib/quick.mjs';
import './data/lib/broken.mjs';
console.log('never');
