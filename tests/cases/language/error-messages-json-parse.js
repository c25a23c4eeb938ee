// runtimes: node browser
const attempt = (fn) => { try { fn(); } catch (e) { console.log(e.name + ': ' + e.message); } };
const texts = ['', ' ', '{', '{a:1}', "{'a':1}", '{"a" 1}', '{"a":1,}', '{"a":1 "b":2}', '[1,]', '[1 2]', '[', 'undefined',
  'NaN', '[object Object]', 'hello', 'tru', 'nulL', '"open', '"a\nb"', '"\\q"', '"\\u12x4"', '-', '1.', '1e', '01', '1 2', '{} x',
  '<!DOCTYPE html><html><body>Not found</body></html>', '{"name": "a long enough value", "next": oops, "more": "and a long tail"}',
  '{"name": "a long enough value to pass forty", "n": x}', '{\n  "a": 1\n  "b": 2\n}', '{"a":', '{"a":1', '{"a":1,"b"', '[1', '{"é":é}', 't1', '{"a":1,2}'];
for (const text of texts) attempt(() => JSON.parse(text));
attempt(() => JSON.parse({}));
attempt(() => JSON.parse('[1]', () => { throw new SyntaxError('from the reviver'); }));
