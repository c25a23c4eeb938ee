// runtimes: node
const seen = {};
const send = (id) => new Promise((resolve) => setTimeout(() => resolve(console.log(`mail ${id}`)), 10));
const handle = (id) => Promise.resolve(seen[id])
  .then((isSeen) => (isSeen ? 'duplicate' : send(id).then(() => { seen[id] = true; })));
handle('e1').then(() => handle('e1'));
