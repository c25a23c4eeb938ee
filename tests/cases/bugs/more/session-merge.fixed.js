// runtimes: node
const sessions = new Map([['s', '{"views":0}']]);
const store = {
  get(id, done) { setImmediate(() => done(null, JSON.parse(sessions.get(id)))); },
  set(id, session, done) { setTimeout(() => { sessions.set(id, JSON.stringify(session)); done(); }, 10); },
};
const { promisify } = require('node:util');
const [get, set] = [promisify(store.get), promisify(store.set)];
const remember = (key) => get('s')
  .then((session) => Object.assign(session, { [key]: true }))
  .then((session) => set('s', session));
remember('theme').then(() => remember('lang')).then(() => console.log(sessions.get('s')));
