'use strict';
// Popovers, and the events that they share with `<details>` and `<dialog>`.

const { cancel, post, requestFrame } = require('host:browser');
const { fire } = require('../../web/events/index.js');
const { failedTo } = require('../../web/globals/platform.js');
const { ToggleEvent } = require('../events/kinds.js');
const { extrasOf } = require('./node.js');
const { changeState, watchers } = require('./tree.js');
const { domError } = require('./wrappers.js');

/** Oldest first. @type {Set<any>} */
const showing = new Set();

const isShowing = (element) => showing.has(element) && element.isConnected;
const statesOf = (opens) => ({ oldState: opens ? 'closed' : 'open', newState: opens ? 'open' : 'closed' });

/** @returns {boolean} whether it shows now */
function togglePopover(element, force, method = 'togglePopover') {
  if (!element.hasAttribute('popover')) {
    throw domError(
      'NotSupportedError',
      failedTo('HTMLElement', method),
      'Not supported on elements that are not popovers.',
    );
  }
  const opens = Boolean(force ?? !isShowing(element));
  if (opens === isShowing(element) || !mayToggle(element, opens)) return isShowing(element);
  if (opens && element.popover !== 'manual') dismissAround(element);
  showing[opens ? 'add' : 'delete'](element);
  changeState();
  requestFrame();
  queueToggle(element, opens);
  return opens;
}

/** Closes each popover that the target is neither in nor the button of. */
function dismissAround(target) {
  const own = target.closest('[popovertarget]')?.getAttribute('popovertarget');
  for (const popover of [...showing].reverse()) {
    if (popover.popover !== 'manual' && !popover.contains(target) && popover.id !== own) togglePopover(popover, false);
  }
}

watchers.released = dismissAround;

/** Only opening can be prevented. */
function mayToggle(element, opens) {
  return fire(element, new ToggleEvent('beforetoggle', { ...statesOf(opens), cancelable: opens }));
}

/** Changes within one task give one `toggle`. */
function queueToggle(element, opens) {
  const extras = extrasOf(element);
  cancel(extras.toggle?.task ?? 0);
  const init = { ...statesOf(opens), oldState: (extras.toggle ?? statesOf(opens)).oldState };
  const task = post({ kind: 'Event', api: 'toggle' }, () => {
    extras.toggle = undefined;
    fire(element, new ToggleEvent('toggle', init));
  });
  extras.toggle = { ...init, task };
}

module.exports = { isShowing, mayToggle, queueToggle, togglePopover };
