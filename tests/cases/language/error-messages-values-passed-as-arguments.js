// runtimes: node browser
'use strict';
function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.message);
  }
}
function nameOf(user) {
  const { name } = user;
}
function findUser() {
  return null;
}
function each(callback) {
  [1].forEach(callback);
}
function has(object, key) {
  return key in object;
}
class Temperature {
  get celsius() {}
}
attempt(() => nameOf(null));
attempt(() => nameOf(undefined));
attempt(() => {
  const { id } = findUser();
});
attempt(() => each('text'));
attempt(() => each({}));
attempt(() => has('text', 'length'));
attempt(() => {
  new Temperature().celsius = 1;
});
attempt(() => Object.freeze([1, 2]).push(3));
attempt(() => new Proxy(new Map(), {}).get(1));
Promise.resolve(null).then(({ data }) => data).catch((error) => console.log(error.message));
Promise.resolve(5).then(([first]) => first).catch((error) => console.log(error.message));
