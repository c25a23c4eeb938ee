// runtimes: node node10 browser
Promise.myAll = function (list) { return new this((ok, no) => { const out = []; let left = list.length; list.forEach((p, i) => this.resolve(p).then((v) => { out[i] = v; if (!--left) ok(out); }, no)); }); };
Promise.prototype.myFinally = function (f) { return this.then((v) => Promise.resolve(f()).then(() => v)); };
Promise.myAll([1, 2]).myFinally(() => console.log('mine')).then(() => console.log('mine done'));
Promise.all([1, 2]).finally(() => console.log('native')).then(() => console.log('native done'));
