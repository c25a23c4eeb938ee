// runtimes: node browser
const attempt = (fn) => { try { fn(); } catch (e) { console.log(e.name + ': ' + e.message); } };
const api = { get: () => 1, list: [1], 'a-b': 2 }, key = 'nope', id = (x) => x;
let callback;
attempt(() => id(api.missing()));
attempt(() => callback(api.get()));
attempt(() => api.missing(id(1), 2));
attempt(() => console.log(id(api.get(1)(2))));
attempt(() => api[key]());
attempt(() => api['a-b']());
attempt(() => api.list[0]());
attempt(() => api?.missing());
attempt(() => api.list.map(id).nope(
  id(1),
));
attempt(() => [1, 2].nope());
attempt(() => 'text'.nope());
attempt(() => ({}).nope());
attempt(() => new Map().push(1));
attempt(() => (callback || key)());
attempt(() => { class A { run() { this.go(); } } new A().run(); });
attempt(() => { class A extends Object { run() { super.go(); } } new A().run(); });
attempt(() => api.list.map());
attempt(() => api.list.forEach('x'));
attempt(() => api.list.filter({}));
attempt(() => api.list.sort(1));
attempt(() => new Promise(5));
attempt(() => Promise(() => {}));
attempt(() => Map());
attempt(() => new api.get());
attempt(() => new callback());
attempt(() => new Symbol());
attempt(() => { class B extends callback {} });
attempt(() => { class B extends Object { constructor() { super(); super(); } } new B(); });
attempt(() => { class B extends Object { constructor() {} } new B(); });
attempt(() => { throw new TypeError('not a function'); });
attempt(() => { throw new RangeError('invalid array length'); });
