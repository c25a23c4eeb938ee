const Bottleneck = require('bottleneck');

const limiter = new Bottleneck({ maxConcurrent: 1, minTime: 20 });
limiter.on('idle', () => console.log('LOG idle'));
for (const [name, priority] of [['a', 5], ['b', 9], ['c', 1]]) limiter.schedule({ priority }, async () => console.log(`LOG ${name}`));
