// runtimes: node browser
console.log(JSON.stringify([Object.assign({}, 'ab'), Object.entries('ab'), Object.fromEntries(new Map([[1, 2]]))]));
const { 0: first, ...others } = 'xyz';
console.log(first, JSON.stringify(others));
console.log([3, 20, 100, , undefined].sort().join(), ['b', 'a', 'B'].sort((a, b) => a.localeCompare(b)).join());
console.log(parseInt('1e21'), (1e21).toString(7).length, (0.5).toFixed(0), (2.5).toFixed(0), 1.005.toPrecision(3), new Date(2020, 0, 31, 25).getDate());
