'use strict';
// `node:domain`. The active domain travels with each job, as an `AsyncLocalStorage` store does.

const { process, setCaptorFinder } = require('host:process');
const { hide } = require('../../web/globals/platform.js');
const { AsyncLocalStorage } = require('../async_hooks/context.js');
const EventEmitter = require('../events/index.js');
require('../process/index.js');

/** Holds the domains that have been entered, innermost last. */
const storage = new AsyncLocalStorage({ defaultValue: [] });

const entered = () => /** @type {Domain[]} */ (storage.getStore());
const isListening = (domain) => domain.listenerCount('error') > 0;

class Domain extends EventEmitter {
  /** @type {any[]} */
  members = [];

  enter() {
    storage.enterWith([...entered(), this]);
  }

  exit() {
    if (entered().includes(this)) storage.enterWith(entered().slice(0, entered().lastIndexOf(this)));
  }

  /** A throw leaves the domain entered, which is how the error finds it. */
  run(callback, ...args) {
    return this.bind(callback).apply(this, args);
  }

  bind(callback) {
    const domain = this;
    return function runBound(...args) {
      domain.enter();
      const result = Reflect.apply(callback, this, args);
      domain.exit();
      return result;
    };
  }

  intercept(callback) {
    const [domain, bound] = [this, this.bind(callback)];
    return function runIntercepted(error, ...args) {
      if (error instanceof Error) report(domain, error, { domainBound: callback, domainThrown: false });
      else return Reflect.apply(bound, this, args);
    };
  }

  add(emitter) {
    emitter.domain?.remove(emitter);
    hide(emitter, 'domain', this);
    this.members.push(emitter);
    const emit = emitter.emit;
    if (typeof emit !== 'function') return;
    hide(emitter, 'emit', (type, ...args) => {
      const { domain } = emitter;
      const proceed = () => Reflect.apply(emit, emitter, [type, ...args]);
      if (domain !== this) return proceed();
      if (type !== 'error' || isListening(emitter)) return domain.run(proceed);
      report(domain, args[0], { domainEmitter: emitter, domainThrown: false });
      return false;
    });
  }

  remove(emitter) {
    emitter.domain = null;
    this.members = this.members.filter((member) => member !== emitter);
  }
}

function report(domain, error, details) {
  if (Object(error) === error) hide(Object.assign(error, details), 'domain', domain);
  domain.emit('error', error);
}

/** What a domain's own listener throws goes to the domain around it. */
function capture(error) {
  const domain = entered().findLast(isListening);
  if (!domain) throw error;
  domain.exit();
  try {
    report(domain, error, { domainThrown: true });
  } catch (second) {
    capture(second);
  }
}

setCaptorFinder(() => (entered().some(isListening) ? capture : undefined));

const create = () => new Domain();
const active = { get: () => entered().at(-1) ?? null, enumerable: true, configurable: true };
Object.defineProperty(process, 'domain', active);

module.exports = Object.defineProperty({ Domain, create, createDomain: create }, 'active', active);
