// runtimes: node
const fs = require('node:fs');
const file = require('node:path').join(fs.mkdtempSync(require('node:os').tmpdir() + '/state-'), 'state.json');

function persist(state, done) {
  fs.writeFile(file, JSON.stringify(state), done);
}
const finish = () => { console.log('saved'); };
persist({ step: 1, note: 'a long note' }, () => persist({ step: 2 }, finish));
