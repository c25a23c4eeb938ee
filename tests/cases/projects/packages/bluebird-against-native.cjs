const Bluebird = require('bluebird');

Bluebird.resolve().then(() => console.log('LOG bluebird'));
Promise.resolve().then(() => console.log('LOG native'));
process.nextTick(() => console.log('LOG tick'));
Bluebird.map([40, 10], (ms) => Bluebird.delay(ms, ms), { concurrency: 1 }).timeout(500).then((all) => console.log(`LOG ${all}`));
