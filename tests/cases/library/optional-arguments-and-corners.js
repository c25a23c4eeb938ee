// runtimes: node
const [crypto, fs, http, os, querystring, url, util, zlib] = 'crypto fs http os querystring url util zlib'
  .split(' ')
  .map((name) => require(name));

const bytes = Buffer.from(`ab${'-'.repeat(5000)}ab`);
for (const offset of [undefined, null, 0, 1, 255, 5002, 5003, 9000, -2, -9000]) {
  console.log(
    offset,
    ...['ab', 98, '', 'no'].flatMap((it) => [bytes.indexOf(it, offset), bytes.lastIndexOf(it, offset)]),
  );
}
console.log(Buffer.alloc(3).write('ab', 'utf16le'), zlib.crc32('ab'), zlib.crc32('b', zlib.crc32('a')));
console.log(util.types.isKeyObject(crypto.createSecretKey('a')), util.types.isKeyObject({}));
console.log(http.METHODS.length, os.constants.errno.ENOENT, fs.constants.S_IRWXU, require('buffer').kMaxLength);

const ring = (size) => Array.from({ length: size }, () => ({})).map((it, i, all) => ((it.next = all[(i + 1) % size]), it))[0];
for (const sizes of [[1, 1], [1, 2], [2, 1], [2, 2]]) console.log(sizes, util.isDeepStrictEqual(...sizes.map(ring)));

console.log(url.format(new URL('http://a:b@host/path?query#hash'), { auth: false, fragment: false, search: false }));
for (const hostname of ['::1', '[::1]', 'host']) console.log(url.format({ protocol: 'http', hostname, port: 3 }));
for (const maxKeys of [0, 2]) console.log(querystring.parse('a=1&a=2&a=3', null, null, { maxKeys }));

const heads = [
  [undefined, { 'set-cookie': 'a' }],
  [['set-cookie', ['a', 'b']]],
  ['Fine', [['set-cookie', 'a']]],
];
const server = http.createServer((request, response) => response.writeHead(200, ...heads.shift()).end());
server.listen(0, function ask() {
  http.get({ port: server.address().port, agent: false }, (response) => {
    console.log(response.resume().statusMessage, response.headers['set-cookie']);
    if (heads.length > 0) ask();
    else server.close();
  });
});
