// runtimes: node
// Each text is a module of its own, which must be refused as a whole.
const fs = require('fs'), os = require('os'), path = require('path');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'invalid-'));
[
  'function* g() { return 1 + yield; }',
  'async function f() { await 2 ** 2; }',
  'if (1) let x = 1;',
  'while (0) function f() {}',
  'if (1) class A {}',
  'function f() { let g; function g() {} }',
  'function* g(a = yield) {}',
  'async function f() { (await x) = 1; }',
  'a: a: ;',
  'import("a", "b", "c")',
].forEach((text, index) => {
  const file = path.join(folder, `${index}.js`);
  fs.writeFileSync(file, text);
  try { require(file); console.log(text, 'ran'); } catch (error) { console.log(text, error.name); }
});
fs.rmSync(folder, { recursive: true });
