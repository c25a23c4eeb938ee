// runtimes: node
// loopscope: --respond '/orders 300ms 500 {"retry":true}' --respond '/down 50ms fail'
const http = require('node:http');
for (const path of ['/orders', '/down']) {
  const request = http.get('http://api.test' + path, (response) => {
    console.log(path, response.statusCode, response.statusMessage);
    response.on('data', (data) => console.log(path, 'data', String(data))).on('end', () => console.log(path, 'end'));
  });
  request.on('error', (error) => console.log(path, 'error', error.code, error.message));
}
