// runtimes: node node10
process.env.UV_THREADPOOL_SIZE = 1;
require('crypto').scrypt('pw', 'salt', 8, { N: 1024 }, (error, key) => console.log(key.toString('hex')));
require('fs').stat(__filename, () => console.log('stat waited for the only thread'));
