// runtimes: node
// loopscope: --request 'POST /pay@600:{"amount":80}' --request 'POST /pay@700:{"amount":70}' --signal SIGTERM@1400
const { json } = require('node:stream/consumers');
let balance = 100;
const server = require('node:http').createServer(async (request, response) => {
  const { amount } = await json(request);
  console.log(request.method, request.url, request.headers['content-type'], amount, 'sees', balance);
  if (balance < amount) return response.writeHead(402).end();
  await new Promise((resolve) => setTimeout(resolve, 300));
  balance -= amount;
  console.log('left', balance);
  response.end(String(balance));
});
server.listen(38417, '127.0.0.1');
