// runtimes: node
'use strict';
const frozen = Object.freeze([2, 1]);
const { proxy, revoke } = Proxy.revocable({}, {});
revoke();
const hidden = { toJSON: () => 1 };
hidden.self = hidden;
const circle = { hidden };
circle.back = circle;
const sparse = new Array(3e9);
const plain = {};
for (const attempt of [
  () => frozen.sort((a, b) => a - b),
  () => 'a' in proxy,
  () => delete proxy.a,
  () => (plain.a = proxy.b),
  () => JSON.stringify(circle),
  () => JSON.parse('"\\'),
  () => Object.groupBy([1], 3),
  () => String.fromCodePoint(65, -1),
  () => new RegExp('a(', 'g'),
  () => Object.assign(new Error('a'), { name: '' }) in 1,
  () => eval('++1'),
  () => eval('1++'),
  () => eval('var a;\r var b c'),
  () => {
    for (const { x } of sparse) console.log(x);
  },
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.message);
  }
}
try {
  [frozen[0], frozen[1]] = [frozen[1], frozen[0]];
} catch (error) {
  console.log(error.message.startsWith("Cannot assign to read only property '0'"));
}
