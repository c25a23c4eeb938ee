// runtimes: node
const util = require('util');
util.callbackify(async (a) => a * 2)(4, (error, value) => console.log('callbackified', error, value));
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
Promise.resolve().then(() => console.log('microtask'));
process.nextTick(() => console.log('tick'));
const custom = Object.assign(() => {}, { [util.promisify.custom]: async () => 'custom' });
util.promisify(custom)().then(console.log);
util.promisify(() => { throw new Error('sync'); })().catch((error) => console.log(error.message));
try { util.promisify(1); } catch (error) { console.log(String(error)); }
const samples = [Promise.resolve(), new Map(), async () => {}, function* () {}, new Error('a'), new Proxy({}, {}), new Uint8Array(), Object(1), new Date()];
for (const sample of samples) console.log(Object.keys(util.types).filter((name) => util.types[name](sample)).sort().join());
const pairs = [[[1], [1]], [{ a: 1 }, { a: '1' }], [NaN, NaN], [0, -0], [new Set([{}]), new Set([{}])], [new Map([[{}, 1]]), new Map([[{}, 2]])], [[, ], [undefined]], [new Date(0), new Date(1)]];
console.log(pairs.map(([a, b]) => util.isDeepStrictEqual(a, b)).join());
console.log(util.styleText('red', 'plain'), JSON.stringify(util.styleText(['bold', 'red'], 'x', { validateStream: false })), util.stripVTControlCharacters('\x1b[31ma\x1b[39m'));
console.log(util.deprecate((a) => a + 1, 'old')(1));
