// runtimes: node
const events = require('events');
const attempt = (name, f) => { try { f(); console.log(name, 'accepted'); } catch (error) { console.log(name, error.code, error.message); } };
const later = (name, promise) => promise.then(() => console.log(name, 'accepted'), (error) => console.log(name, error.code));
const emitter = new events();
attempt('limit as text', () => { events.defaultMaxListeners = 'many'; });
attempt('NaN limit', () => events.setMaxListeners(NaN));
attempt('limit of a plain object', () => events.setMaxListeners(3, {}));
attempt('capture for all', () => { events.captureRejections = 1; });
attempt('listeners of a string', () => events.getEventListeners('a', 'b'));
attempt('limit of a number', () => events.getMaxListeners(1));
attempt('on with text options', () => events.on(emitter, 'a', 'fast'));
attempt('on with no room', () => events.on(emitter, 'a', { highWaterMark: 0 }));
attempt('on of an object', () => events.on({}, 'a'));
attempt('throw without an error', () => events.on(emitter, 'a').throw());
later('once with text options', events.once(emitter, 'a', 'fast'));
later('once of an object', events.once({}, 'a'));
