'use strict';
// What a frame does besides its animation callbacks, in the standard's order.

const { hook, requestFrame, runAs } = require('host:browser');
const { milestone } = require('host:loading');
const dom = require('host:dom');
const { fire } = require('../../web/events/index.js');
const { isHeard } = require('../window/index.js');
const { takeUnstyled } = require('./tree.js');
const { lineage, wrap } = require('./wrappers.js');

/**
 * Each is set by the file that does the work, once the page needs it.
 * @type {{ [step in 'animate' | 'sample' | 'resize' | 'fixFocus' | 'intersect' | 'commit']?: () => void }}
 */
const steps = {};

/** The timestamp of the frame that is being rendered. @type {{ time?: number }} */
const frame = {};

/** @type {(() => void)[]} */
const frameEvents = [];

let mayAutofocus = milestone() !== 'complete';
let hasBeenStyled = !mayAutofocus;

hook('frameBegins', (time) => {
  frame.time = time;
  if (mayAutofocus) autofocus();
  for (const fireEvents of frameEvents.splice(0)) fireEvents();
  steps.animate?.();
});

hook('layout', () => {
  restyle();
  steps.resize?.();
  steps.fixFocus?.();
  steps.intersect?.();
  steps.commit?.();
  frame.time = undefined;
});

hook('unseen', () => require('../css/cascade.js').hiddenByRules());

/** Styles are worked out once a frame, and whenever code asks for a size. Only then do transitions start. */
function restyle() {
  const unstyled = takeUnstyled();
  if (!hasBeenStyled) unstyled.arrived.add(0);
  hasBeenStyled = true;
  steps.sample?.();
  const isChanged = unstyled.arrived.size + unstyled.attributes.size > 0 || unstyled.hasLosses || unstyled.hasNewState;
  if (isChanged && dom.mayAnimate()) require('../animations/styles.js').followStyles(unstyled);
}

/** The layout, brought up to date. */
function measure() {
  restyle();
  return require('../css/layout.js');
}

function autofocus() {
  const element = wrap(dom.query(0, '[autofocus]:not(dialog *)', false)?.[0]);
  mayAutofocus = !element && milestone() !== 'complete';
  if (element && !require('./focus.js').focused()) runAs({ kind: 'Event', api: 'autofocus' }, () => element.focus());
}

/** @param {() => void} fireEvents called at the start of the next frame */
function queueForFrame(fireEvents) {
  frameEvents.push(fireEvents);
  requestFrame();
}

const couldBeHeard = (target, type) => [target, ...lineage(target), globalThis].some((each) => isHeard(each, type));

/** Fires an event of the frame's as a job of its own, if anything could hear it. */
function fireInFrame(target, event) {
  if (couldBeHeard(target, event.type)) runAs({ kind: 'Event', api: event.type }, () => void fire(target, event));
}

module.exports = { couldBeHeard, fireInFrame, frame, measure, queueForFrame, restyle, steps };
