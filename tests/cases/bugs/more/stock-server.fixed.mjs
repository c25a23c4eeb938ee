// runtimes: node
import http from 'node:http';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const stock = { pen: 10 };
const server = http.createServer(async (req, res) => {
  const item = req.url.slice(1);
  await sleep(30);
  const left = stock[item];
  stock[item] = left - 1;
  res.end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const buy = () => fetch(`http://127.0.0.1:${server.address().port}/pen`);
await Promise.all([buy(), buy()]);
console.log(stock.pen);
server.close();
