import Fastify from 'fastify';
const app = Fastify({ logger: { level: 'warn' } });
app.register(async (scope) => { await new Promise((r) => setTimeout(r, 5)); console.log('LOG plugin'); scope.get('/', async () => { throw new Error('boom'); }); });
app.addHook('onClose', async () => console.log('LOG closing'));
console.log('LOG', (await app.inject('/')).statusCode);
await app.close();
