// runtimes: node
import http from 'node:http';
type Context = { req: http.IncomingMessage; res: http.ServerResponse };
async function create({ req, res }: Context) {
  try {
    JSON.parse('{');
    res.end('made');
  } catch (error) {
    console.log('bad body');
  }
}
const server = http.createServer((req, res) => void create({ req, res }));
server.listen(0, '127.0.0.1', () => {
  fetch(`http://127.0.0.1:${(server.address() as any).port}/`, { method: 'POST', signal: AbortSignal.timeout(250) })
    .then((res) => console.log(res.status), (error) => console.log(error.name))
    .finally(() => { server.closeAllConnections(); server.close(); });
});
