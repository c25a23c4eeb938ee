// runtimes: node browser
const seen = new Set(), tag = (s, ...v) => (seen.add(s), s.raw.join('|') + v + s[0]);
const f = (x) => tag`a${x}\unicode \xz${`in${x}ner`}`;
for (let i = 0; i < 500; i++) f(i);
console.log(f(1), seen.size, String.raw`\u{`, `a
b${(() => { return '}' })()}`);
const o = { m(s) { return this === o } }; console.log(o.m`x`, new (class { t = tag`\01` })().t);
