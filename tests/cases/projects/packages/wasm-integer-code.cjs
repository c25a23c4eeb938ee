// factorial(n: i32): i64 by a loop, which it also stores in memory; and rotate(a, b) through an import.
const section = (id, ...entries) => [id, entries.flat().length + 1, entries.length, ...entries.flat()];
const sized = (bytes) => [bytes.length, ...bytes];
const name = (text) => sized([...Buffer.from(text)]);
const factorial = [1, 1, 0x7e, 0x42, 1, 0x21, 1, 0x02, 0x40, 0x03, 0x40, 0x20, 0, 0x45, 0x0d, 1, 0x20, 1, 0x20, 0, 0xad, 0x7e, 0x21, 1,
  0x20, 0, 0x41, 0x7f, 0x6a, 0x21, 0, 0x0c, 0, 0x0b, 0x0b, 0x41, 8, 0x20, 1, 0x37, 3, 0, 0x20, 1, 0x0b];
const rotate = [0, 0x20, 0, 0x04, 0x7f, 0x20, 0, 0x20, 1, 0x77, 0x20, 1, 0x10, 0, 0x05, 0x00, 0x0b, 0x0b];
const bytes = [0, 97, 115, 109, 1, 0, 0, 0,
  ...section(1, [0x60, 1, 0x7f, 1, 0x7e], [0x60, 2, 0x7f, 0x7f, 1, 0x7f]), ...section(2, [...name('env'), ...name('add'), 0, 1]),
  ...section(3, [0], [1]), ...section(5, [0, 1]),
  ...section(7, [...name('factorial'), 0, 1], [...name('rotate'), 0, 2], [...name('memory'), 2, 0]),
  ...section(10, sized(factorial), sized(rotate))];

const { exports: wasm } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes)), { env: { add: (a, b) => a + b } });
console.log('LOG', wasm.factorial(21), new BigInt64Array(wasm.memory.buffer)[1], wasm.rotate(0xc0000001, 1));
try {
  wasm.rotate(0, 0);
} catch (error) {
  console.log('LOG', error.name, error.message);
}
