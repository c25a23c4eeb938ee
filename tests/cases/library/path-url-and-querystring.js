// runtimes: node
const path = require('path');
const url = require('url');
const querystring = require('querystring');
for (const p of ['', '.', '..', '/', '//a//b/', 'a/../..', '/../a', 'a.tar.gz', '/x/.rc', './a/b.', 'a/']) {
  console.log([path.normalize(p), path.dirname(p), path.basename(p), path.extname(p), path.resolve('/r', p), path.join('j', p), path.format(path.parse(p))].join(' | '));
}
console.log(path.relative('/a/b/c', '/a/d'), path.relative('/a', '/a/b'), path.basename('/a/b.js', '.js'), path.parse('/a/b.c'));
console.log(url.parse('http://u:p@Host:81/a b?x=1&x=2#h', true), url.parse('/only/path?q'));
console.log(url.format({ protocol: 'https', hostname: 'a', pathname: 'b', query: { c: [1, 2] } }), url.resolve('/a/b', 'c'), url.pathToFileURL('/a b#').href, url.fileURLToPath('file:///a%20b'));
console.log(querystring.parse('a=1&a=2&b=x+y%21&c&d=%zz'), querystring.stringify({ a: [1, 'é'], b: null }));
const address = new URL('../x?a=1#h', 'https://example.test:443/p/q/');
address.searchParams.append('b', 'c d');
address.port = 8080;
console.log(address, JSON.stringify(address));
