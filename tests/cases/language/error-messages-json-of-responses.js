// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
for (const text of ['', '<html>', 'undefined', '[object Object]', '{"a":1,}', "{'a':1}", '{"a":1} x', '[1,2', '{"a":tru}', '"\n"']) attempt(() => JSON.parse(text));
attempt(() => JSON.parse(undefined));
attempt(() => JSON.parse(Promise.resolve()));
