// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
attempt(() => (1).toString(1)); attempt(() => 'a'.padStart(2 ** 30)); attempt(() => 2n ** -1n); attempt(() => 1n >>> 0n); attempt(() => Math.max(1n)); attempt(() => BigInt(undefined)); attempt(() => BigInt(null)); attempt(() => `${Symbol()}`); attempt(() => 'a'.matchAll(/a/)); attempt(() => structuredClone(() => {})); attempt(() => structuredClone(Promise.resolve()));
