// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
attempt(() => {
  const a = 1
  ;[a].forEach(() => {})
  console.log('x')
  (async () => {})()
});
attempt(() => {
  const n = 5
  (function () {})()
});
attempt(() => {
  console.log('y')
  [1, 2].forEach(() => {})
});
attempt(() => {
  const s = 'a'
  `b`
});
attempt(() => {
  const o = {}
  (() => {})()
});
