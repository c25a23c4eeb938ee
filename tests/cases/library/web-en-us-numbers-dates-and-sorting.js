// runtimes: node browser
console.log([1234567.8915, -0.5, 1e21, 0.00001, NaN, 12345678901234567890n].map((n) => n.toLocaleString()).join(' '), [1000, 2000].toLocaleString());
console.log((1.005).toLocaleString('en-US', { maximumFractionDigits: 2 }), (0.256).toLocaleString('en-US', { style: 'percent' }), (-1234.5).toLocaleString('en-US', { style: 'currency', currency: 'USD' }), (5).toLocaleString(undefined, { minimumIntegerDigits: 2, minimumFractionDigits: 1 }));
const date = new Date(2020, 0, 2, 15, 4, 5, 67);
console.log(date.toLocaleString(), '|', date.toLocaleDateString(), '|', date.toLocaleTimeString());
for (const options of [{ hour12: false }, { hour: '2-digit', minute: '2-digit' }, { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' }, { month: 'short', day: 'numeric', hour: 'numeric' },
  { year: '2-digit', month: '2-digit', day: '2-digit' }, { minute: '2-digit', second: '2-digit', fractionalSecondDigits: 3 }]) console.log(date.toLocaleString('en-US', options));
console.log(/^Thu Jan 02 2020 15:04:05 GMT[+-]\d{4} \(.+\)$/.test(String(date)));
console.log(['b', 'B', 'a', 'é', 'A', 'e', 'f', '_x', '10', '2', 'a b', 'ab'].sort((a, b) => a.localeCompare(b)).join(), 'a2'.localeCompare('a10', undefined, { numeric: true }), 'a'.localeCompare('Á', 'en', { sensitivity: 'base' }));
