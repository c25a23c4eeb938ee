// runtimes: node
const http = require('http');
const server = http.createServer((req, res) => { req.pipe(res, { end: false }); req.on('end', () => { res.addTrailers({ Sum: '1' }); res.end(); }); }).listen(0, () => {
  const req = http.request({ port: server.address().port, method: 'PUT', headers: { Expect: '100-continue' } });
  req.on('continue', () => { console.log('continue'); req.end('body'); });
  req.on('response', (res) => res.on('data', (c) => console.log(String(c))).on('end', () => { console.log(res.trailers); server.close(); }));
});
