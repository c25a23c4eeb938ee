'use strict';
// The kinds of event that only a page has.

const { eventClass } = require('../web/events.js');

const MODIFIERS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const POSITION = { clientX: 0, clientY: 0, pageX: 0, pageY: 0, screenX: 0, screenY: 0, offsetX: 0, offsetY: 0 };
const KEYS = { key: '', code: '', keyCode: 0, charCode: 0, repeat: false, isComposing: false };

const UIEvent = eventClass('UIEvent', { detail: 0, view: null });
const MouseEvent = eventClass(
  'MouseEvent',
  { ...MODIFIERS, ...POSITION, button: 0, which: 1, buttons: 0, relatedTarget: null },
  UIEvent,
);

module.exports = {
  UIEvent,
  MouseEvent,
  PointerEvent: eventClass('PointerEvent', { pointerId: 0, pointerType: '', isPrimary: false }, MouseEvent),
  WheelEvent: eventClass('WheelEvent', { deltaX: 0, deltaY: 0 }, MouseEvent),
  KeyboardEvent: eventClass('KeyboardEvent', { ...MODIFIERS, ...KEYS }, UIEvent),
  FocusEvent: eventClass('FocusEvent', { relatedTarget: null }, UIEvent),
  InputEvent: eventClass('InputEvent', { data: null, inputType: '' }, UIEvent),
  SubmitEvent: eventClass('SubmitEvent', { submitter: null }),
  ToggleEvent: eventClass('ToggleEvent', { oldState: '', newState: '' }),
  ErrorEvent: eventClass('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  PromiseRejectionEvent: eventClass('PromiseRejectionEvent', { promise: undefined, reason: undefined }),
  ProgressEvent: eventClass('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 }),
  HashChangeEvent: eventClass('HashChangeEvent', { oldURL: '', newURL: '' }),
  PageTransitionEvent: eventClass('PageTransitionEvent', { persisted: false }),
  PopStateEvent: eventClass('PopStateEvent', { state: null }),
};
