import { MockAgent, fetch, setGlobalDispatcher } from 'undici';
const agent = new MockAgent(); agent.disableNetConnect(); setGlobalDispatcher(agent);
agent.get('http://api.test').intercept({ path: '/a' }).reply(200, { a: 1 }).delay(20);
console.log('LOG', await (await fetch('http://api.test/a')).json());
await fetch('http://api.test/a').catch((e) => console.log('LOG', e.cause.code));
