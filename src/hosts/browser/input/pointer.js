'use strict';
// What the user's pointer has done so far.

const { now } = require('host:core');

/** For this long after a click, the page may do what only a user can ask for. */
const ACTIVE_MS = 5000;

/** @type {{ pressedAt: number, hovered: any }} */
const pointerState = { pressedAt: -Infinity, hovered: null };

const userActivation = {
  get hasBeenActive() {
    return pointerState.pressedAt > -Infinity;
  },
  get isActive() {
    return now() - pointerState.pressedAt < ACTIVE_MS;
  },
};

const hoveredElement = () => (pointerState.hovered?.isConnected ? pointerState.hovered : null);

module.exports = { hoveredElement, pointerState, userActivation };
