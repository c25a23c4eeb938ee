// runtimes: node browser
const address = new URL('HTTP://Example.test:80/a/../b c?x=1&y=é#top');
address.searchParams.set('x', 'a&b');
address.hash = '';
console.log(address.href, address.origin, address.search, address.searchParams.get('y'), URL.canParse('x'));
address.search = '?z=1&a=2';
address.searchParams.sort();
console.log(String(address), String(new URLSearchParams({ a: '1 2' })), [...address.searchParams].join(';'));
const bytes = new TextEncoder().encode('a宏😀');
const decoder = new TextDecoder();
console.log(bytes.join(), decoder.decode(bytes.subarray(0, 2), { stream: true }), decoder.decode(bytes.subarray(2)), new TextDecoder('gbk').decode(new Uint8Array([0xba, 0xea])));
console.log(btoa('hi\xff'), atob(' aGk '), JSON.stringify(new TextEncoder().encodeInto('a宏', new Uint8Array(3))));
const original = { date: new Date(0), map: new Map([[1, { a: [1, , 2] }]]), error: new RangeError('r'), bytes, point: new (class Point { x = 1; })() };
original.self = original;
const copy = structuredClone(original);
console.log(copy.self === copy, copy.date.getTime(), JSON.stringify([...copy.map]), String(copy.error), copy.bytes.length, copy.point.constructor.name);
const buffer = new ArrayBuffer(4);
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.byteLength);
const wrongs = [() => structuredClone({ f() {} }), () => structuredClone(Promise.resolve()), () => structuredClone(address), () => new URL('x'), () => atob('*'), () => btoa('宏'),
  () => new Event(), () => new EventTarget().dispatchEvent({}), () => new AbortSignal(), () => new TextDecoder('x'), () => new TextDecoder('utf-8', { fatal: true }).decode(new Uint8Array([255])),
  () => new Response('', { status: 1 }), () => new Headers({ 'a b': 1 }), () => new Request('http://a', { body: 'x' }), () => performance.measure('a', 'nope')];
for (const wrong of wrongs) {
  try { wrong(); } catch (error) { console.log(error.name, error.code, error.message); }
}
