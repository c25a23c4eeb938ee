'use strict';
// What `--require` loads. It keeps to old syntax, so that too old a Node can still be named.

const fs = require('fs');
const path = require('path');
const vm = require('vm');

const OLDEST_NODE = 20;

/**
 * The recorder lives in a context of its own. There no change that the program makes to `Array`,
 * `Error` or `JSON` reaches it, and it leaves nothing in `require.cache`.
 */
function startRecorder() {
  const parsingContext = vm.createContext(Object.create(null));
  /** @type {Map<string, { exports: any }>} */
  const loaded = new Map();

  /** @param {string} name */
  function load(name) {
    if (name.startsWith('node:')) return require(name);
    const known = loaded.get(name);
    if (known) return known.exports;
    const module = { exports: {} };
    const filename = path.join(__dirname, name);
    const text = fs.readFileSync(filename, 'utf8');
    loaded.set(name, module);
    if (name.endsWith('.json')) module.exports = JSON.parse(text);
    else vm.compileFunction(text, ['module', 'require'], { filename, parsingContext })(module, load);
    return module.exports;
  }

  load('./recorder.js');
}

const events = path.join(__dirname, 'events');
delete require.cache[__filename];
// Under `--permission` a mere look at the folder throws. And a process may start after the command
// has ended, when nobody listens any more.
if (!process.permission && fs.existsSync(events)) {
  if (parseInt(process.versions.node, 10) >= OLDEST_NODE) startRecorder();
  else fs.writeFileSync(path.join(events, 'too-old'), process.versions.node);
}
