'use strict';
// The kinds of event that only a page has.

const { eventClass } = require('../web/events.js');
const { lacking } = require('../web/platform.js');

const MODIFIERS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const POSITION = { clientX: 0, clientY: 0, pageX: 0, pageY: 0, screenX: 0, screenY: 0, offsetX: 0, offsetY: 0 };
const KEYS = { key: '', code: '', which: 0, location: 0, keyCode: 0, charCode: 0, repeat: false, isComposing: false };

const UIEvent = eventClass('UIEvent', { detail: 0, view: null });
const MouseEvent = eventClass(
  'MouseEvent',
  { ...MODIFIERS, ...POSITION, button: 0, which: 1, movementX: 0, movementY: 0, buttons: 0, relatedTarget: null },
  UIEvent,
);

const KeyboardEvent = eventClass('KeyboardEvent', { ...MODIFIERS, ...KEYS }, UIEvent);

/** @this {any} */
function getModifierState(key) {
  return Boolean(this[{ Alt: 'altKey', Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey' }[key]]);
}

for (const Kind of [MouseEvent, KeyboardEvent]) Object.assign(Kind.prototype, { getModifierState });
for (const [alias, name] of Object.entries({ x: 'clientX', y: 'clientY' })) {
  Object.defineProperty(MouseEvent.prototype, alias, {
    get() {
      return this[name];
    },
  });
}

// How events were filled in before they had constructors.
lacking(MouseEvent.prototype, 'MouseEvent', 'initMouseEvent');
lacking(KeyboardEvent.prototype, 'KeyboardEvent', 'initKeyboardEvent');

module.exports = {
  UIEvent,
  MouseEvent,
  PointerEvent: eventClass('PointerEvent', { pointerId: 0, pointerType: '', isPrimary: false }, MouseEvent),
  WheelEvent: eventClass('WheelEvent', { deltaX: 0, deltaY: 0 }, MouseEvent),
  KeyboardEvent,
  FocusEvent: eventClass('FocusEvent', { relatedTarget: null }, UIEvent),
  InputEvent: eventClass('InputEvent', { data: null, inputType: '', isComposing: false }, UIEvent),
  SubmitEvent: eventClass('SubmitEvent', { submitter: null }),
  ToggleEvent: eventClass('ToggleEvent', { oldState: '', newState: '' }),
  ErrorEvent: eventClass('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  PromiseRejectionEvent: eventClass('PromiseRejectionEvent', { promise: undefined, reason: undefined }),
  ProgressEvent: eventClass('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 }),
  HashChangeEvent: eventClass('HashChangeEvent', { oldURL: '', newURL: '' }),
  PageTransitionEvent: eventClass('PageTransitionEvent', { persisted: false }),
  PopStateEvent: eventClass('PopStateEvent', { state: null }),
};
