// runtimes: node node10 browser
const promisify = (f) => (...a) => new Promise((ok, no) => f(...a, (e, v) => e ? no(e) : ok(v))); const cache = { a: 1 };
const get = (k, cb) => k in cache ? cb(null, cache[k]) : setTimeout(cb, 0, new Error('miss'));
get('a', () => console.log('sync')); promisify(get)('a').then(console.log); promisify(get)('b').catch((e) => console.log(e.message)); console.log('end');
