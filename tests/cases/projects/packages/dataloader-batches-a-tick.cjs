const DataLoader = require('dataloader');

const users = new DataLoader(async (ids) => (console.log(`LOG batch ${ids}`), ids));
users.load(1);
Promise.resolve().then(() => users.load(2));
process.nextTick(() => users.load(3));
setImmediate(() => users.load(4));
