// runtimes: node
const attempt = (f) => { try { f(); console.log("no error"); } catch (error) { console.log(error.message); } }; const id = (x) => JSON.parse(JSON.stringify({ x })).x;
for (const value of [2.5 * -1, 'text', null, {}, [1]].map(id)) {
  attempt(() => [1].map(value));
  attempt(() => new Promise(value));
  attempt(() => [2, 1].sort(value));
  attempt(() => new Map([[1, 2], value]));
  attempt(() => Object.create(value));
  attempt(() => Map.prototype.get.call(value));
  attempt(() => { class A extends value {} });
  attempt(() => id('key') in value);
  attempt(() => ({}) instanceof value);
}
attempt(() => 'a'.repeat(id(2) - 3));
attempt(() => BigInt(id(3) / 2));
attempt(() => BigInt(id('12px')));
attempt(() => new RegExp(id('(') + 'a'));
attempt(() => new Uint8Array(id(-4)));
attempt(() => new WeakSet().add(id(4)));
attempt(() => new WeakMap().set(id('k'), 1));
Promise.all(id(5)).catch((error) => console.log(error.message));
