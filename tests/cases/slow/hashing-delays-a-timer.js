// runtimes: node
const { pbkdf2Sync } = require('crypto');
setTimeout(() => console.log('set before, 15 ms'), 15);
pbkdf2Sync('secret', 'salt', 200_000, 64, 'sha512');
setTimeout(() => console.log('set after, 0 ms'));
