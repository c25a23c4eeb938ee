// runtimes: node node10
const { URL, URLSearchParams, pathToFileURL } = require('url'); const p = new URLSearchParams({ b: '2 3', a: ['x', 'y'] }); p.sort();
console.log(p.toString(), [...p], p.keys(), new URL('HTTP://Ex.com:80/a/./b/../c d?q=é').href, require('querystring').parse('a=1&a=2&b'));
