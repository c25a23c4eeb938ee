import { glob } from 'glob';

const found = glob('glob-*.mjs', { cwd: import.meta.dirname });
setImmediate(() => console.log('LOG immediate'));
console.log('LOG searching');
const files = await found;
setTimeout(() => console.log(`LOG ${files}`), 5);
