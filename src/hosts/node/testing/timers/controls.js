'use strict';
// The calls by which a jest or vitest test drives its fake clock.

const { EngineDate, dateNow } = require('host:core');
const { clearInterval, setInterval } = require('host:originals');

/** @typedef {import('./clock.js').FakeClock} FakeClock */

const APIS = `setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate
  Date hrtime performance nextTick queueMicrotask`.split(/\s+/);

/** @type {Record<string, (clock: FakeClock, amount: any) => import('./clock.js').Advance>} */
const ADVANCES = {
  advanceTimersByTime: (clock, ms) => clock.by(ms),
  runAllTimers: (clock) => clock.toEnd(),
  runOnlyPendingTimers: (clock) => clock.by(Math.max(0, (clock.lastDue ?? 0) - clock.now)),
  *advanceTimersToNextTimer(clock, steps = 1) {
    for (let step = 0; step < steps && clock.count > 0; step++) {
      yield* clock.toNext();
      // Those that are due at the same time follow at once, even in the async form.
      Array.from(clock.by(0));
    }
  },
};

/**
 * @param {object} habits
 * @param {string} habits.owner `jest` or `vi`
 * @param {boolean} habits.requeuesIntervals
 * @param {() => void} habits.withoutClock what a call does while the timers are real
 */
function timerControls({ owner, requeuesIntervals, withoutClock }) {
  /** @type {(() => void)[]} */
  let restorers = [];

  const withClock = (action) => (amount) => (controls.clock ? action(controls.clock, amount) : withoutClock());

  const controls = {
    apis: APIS,
    /** @type {FakeClock | undefined} */
    clock: undefined,

    /** With `followsEvery`, it keeps up with real time in steps of so many milliseconds. */
    install({ apis, now = undefined, limit, followsEvery }) {
      const epoch = new EngineDate(now ?? globalThis.Date.now()).getTime();
      controls.remove();
      const clock = new (require('./clock.js').FakeClock)({ epoch, limit, requeuesIntervals });
      const fakers = require('./apis.js').fakers(clock);
      controls.clock = clock;
      restorers = apis.filter((api) => api in fakers).map((api) => fakers[api]());
      if (!followsEvery) return;
      const follower = setInterval(function followRealTime() {
        clock.advance(`${owner}.useFakeTimers`, () => clock.by(followsEvery));
      }, followsEvery);
      restorers.push(() => clearInterval(follower));
    },

    remove() {
      for (const restore of restorers.splice(0)) restore();
      controls.clock?.remove();
      controls.clock = undefined;
    },

    /** @type {Record<string, Function>} */
    methods: {
      getRealSystemTime: dateNow,
      getTimerCount: () => controls.clock?.count ?? withoutClock() ?? 0,
      clearAllTimers: () => controls.clock?.reset(),
      runAllTicks: withClock((clock) => clock.runTicks()),
      setSystemTime: withClock((clock, time = 0) => void (clock.epoch += new EngineDate(time).getTime() - clock.date)),
    },
  };

  for (const [name, how] of Object.entries(ADVANCES)) {
    const api = `${owner}.${name}`;
    const advanceAsync = withClock((clock, amount) => clock.advanceAsync(`${api}Async`, () => how(clock, amount)));
    controls.methods[name] = withClock((clock, amount) => clock.advance(api, () => how(clock, amount)));
    controls.methods[`${name}Async`] = (amount) => Promise.try(advanceAsync, amount);
  }
  return controls;
}

module.exports = { timerControls };
