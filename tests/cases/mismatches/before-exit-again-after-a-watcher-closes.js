// runtimes: node
const { watch } = require('fs');
let round = 0;
process.on('beforeExit', () => {
  console.log('beforeExit', ++round);
  if (round === 1) watch(__filename).close();
  if (round === 2) require('net').createServer().listen(0).close();
  if (round === 3) new MessageChannel().port1.close();
  if (round === 4) clearTimeout(setTimeout(() => {}, 1));
});
