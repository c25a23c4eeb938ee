// runtimes: node browser
'use strict';
const tell = (slip) => { try { slip(); } catch (error) { console.log(error.name + ': ' + error.message); } };
tell(() => { new Proxy({}, { set(target, key, value) { target[key] = value; } }).count = 1; });
tell(() => { delete new Proxy({}, { deleteProperty() {} }).count; });
tell(() => { const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); proxy.a; });
tell(() => new Proxy(5, {}));
tell(() => new Proxy(new Map(), {}).get(1));
