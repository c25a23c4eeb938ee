// runtimes: node
import('./data/lib/quick.mjs').then(() => console.log('first'));
import('./data/lib/quick.mjs').then(() => console.log('second'));
import('./data/lib').catch((error) => console.log(error.code));
import('./data/lib/b.js').then((namespace) => console.log(Object.keys(namespace)));
