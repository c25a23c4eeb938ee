// runtimes: node
const assert = require('assert');
for (const other of [['1'], [1]])
  try {
    assert.notDeepEqual([1], other);
  } catch (e) {
    console.log(e.message);
  }
