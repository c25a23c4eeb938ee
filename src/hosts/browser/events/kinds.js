'use strict';
// The kinds of event that only a page has.

const { eventClass } = require('../../web/events/index.js');
const { nameTheRest } = require('../globals/lacking.js');

const MODIFIERS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const POSITION = { clientX: 0, clientY: 0, pageX: 0, pageY: 0, screenX: 0, screenY: 0, offsetX: 0, offsetY: 0 };
const KEYS = { key: '', code: '', which: 0, location: 0, keyCode: 0, charCode: 0, repeat: false, isComposing: false };

const UIEvent = eventClass('UIEvent', { detail: 0, view: null, which: 0 });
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
const ALIASES = {
  x: 'clientX',
  y: 'clientY',
  layerX: 'clientX',
  layerY: 'clientY',
  fromElement: 'relatedTarget',
  toElement: 'target',
};
for (const [alias, name] of Object.entries(ALIASES)) {
  Object.defineProperty(MouseEvent.prototype, alias, {
    get() {
      return this[name];
    },
  });
}

const PointerEvent = eventClass(
  'PointerEvent',
  {
    pointerId: 0,
    pointerType: '',
    isPrimary: false,
    width: 1,
    height: 1,
    pressure: 0,
    tiltX: 0,
    tiltY: 0,
    twist: 0,
    tangentialPressure: 0,
  },
  MouseEvent,
);
const WheelEvent = eventClass('WheelEvent', { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 }, MouseEvent);
const InputEvent = eventClass(
  'InputEvent',
  { data: null, inputType: '', isComposing: false, dataTransfer: null },
  UIEvent,
);

for (const Kind of [UIEvent, MouseEvent, PointerEvent, WheelEvent, KeyboardEvent, InputEvent]) {
  nameTheRest(Kind.prototype, Kind.name);
}

module.exports = {
  UIEvent,
  MouseEvent,
  PointerEvent,
  WheelEvent,
  KeyboardEvent,
  InputEvent,
  FocusEvent: eventClass('FocusEvent', { relatedTarget: null }, UIEvent),
  TextEvent: eventClass('TextEvent', { data: '' }, UIEvent),
  CompositionEvent: eventClass('CompositionEvent', { data: '' }, UIEvent),
  AnimationEvent: eventClass('AnimationEvent', { animationName: '', elapsedTime: 0, pseudoElement: '' }),
  TransitionEvent: eventClass('TransitionEvent', { propertyName: '', elapsedTime: 0, pseudoElement: '' }),
  AnimationPlaybackEvent: eventClass('AnimationPlaybackEvent', { currentTime: null, timelineTime: null }),
  StorageEvent: eventClass('StorageEvent', { key: null, oldValue: null, newValue: null, url: '', storageArea: null }),
  FormDataEvent: eventClass('FormDataEvent', { formData: null }),
  SubmitEvent: eventClass('SubmitEvent', { submitter: null }),
  ToggleEvent: eventClass('ToggleEvent', { oldState: '', newState: '', source: null }),
  ErrorEvent: eventClass('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  PromiseRejectionEvent: eventClass('PromiseRejectionEvent', { promise: undefined, reason: undefined }),
  ProgressEvent: eventClass('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 }),
  HashChangeEvent: eventClass('HashChangeEvent', { oldURL: '', newURL: '' }),
  PageTransitionEvent: eventClass('PageTransitionEvent', { persisted: false }),
  PopStateEvent: eventClass('PopStateEvent', { state: null }),
};
