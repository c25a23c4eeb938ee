'use strict';
// Easing functions, and the values between two keyframes.

const { NUMBER, channelsOf, round, takesColor, toRgb } = require('../css/values.js');

const NAMED = {
  ease: 'cubic-bezier(0.25, 0.1, 0.25, 1)',
  'ease-in': 'cubic-bezier(0.42, 0, 1, 1)',
  'ease-out': 'cubic-bezier(0, 0, 0.58, 1)',
  'ease-in-out': 'cubic-bezier(0.42, 0, 0.58, 1)',
  'step-start': 'steps(1, start)',
  'step-end': 'steps(1)',
};

/** Properties for which `none` stands for a value that has no effect. */
const NEUTRAL_WHEN_NONE = /^(transform|translate|scale|rotate|filter|backdrop-filter|(box|text)-shadow)$/;

/** @param {string} easing */
function ease(easing, progress) {
  const text = NAMED[easing] ?? easing;
  const [x1, y1, x2, y2] = numbersIn(text);
  if (text.startsWith('steps')) return Math.min(1, (Math.floor(progress * x1) + Number(text.includes('start'))) / x1);
  if (!text.startsWith('cubic-bezier') || progress <= 0 || progress >= 1) return progress;
  const curve = (t, a, b) => 3 * (1 - t) * t * ((1 - t) * a + t * b) + t ** 3;
  let t = 0.5;
  for (let step = 0.25; step > 1e-7; step /= 2) t += curve(t, x1, x2) < progress ? step : -step;
  return curve(t, y1, y2);
}

/** Whether a property can go from one computed value to the other gradually. */
function isGradual(name, from, to) {
  const isKeyword = (value) => /^[a-z-]*$/.test(value) && !(value === 'none' && NEUTRAL_WHEN_NONE.test(name));
  return name === 'visibility' || !(name.startsWith('--') || isKeyword(from) || isKeyword(to));
}

/** Values that are not written alike change over at halfway. */
function blend(name, from, to, progress) {
  const mix = (a, b) => round(a + (b - a) * progress);
  if (name === 'visibility' && progress > 0 && progress < 1) return 'visible';
  if (progress === 0 || progress === 1) return progress === 0 ? from : to;
  const [first, last] = takesColor(name) ? [from, to].map(channelsOf) : [];
  if (first && last) return toRgb(`rgba(${[0, 1, 2, 3].map((index) => mix(first[index] ?? 1, last[index] ?? 1))})`);
  const [start, end] = [from === 'none' ? neutral(to) : from, to === 'none' ? neutral(from) : to];
  const shapeOf = (value) => value.replace(NUMBER, '#$2');
  if (shapeOf(start) !== shapeOf(end) && parseFloat(start) !== 0) return progress < 0.5 ? from : to;
  const starts = numbersIn(start).values();
  return end.replace(NUMBER, (_, number, unit) => `${mix(starts.next().value ?? 0, Number(number))}${unit}`);
}

const numbersIn = (text) => [...text.matchAll(NUMBER)].map(([, number]) => Number(number));

const neutral = (value) =>
  value.replace(/(\w+)\([^()]*\)/g, (call, kind) => call.replace(NUMBER, `${Number(kind.startsWith('scale'))}$2`));

module.exports = { blend, ease, isGradual };
