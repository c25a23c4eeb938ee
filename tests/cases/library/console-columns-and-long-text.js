// runtimes: node
const range = (n, f) => Array.from({ length: n }, (_, i) => f(i));
console.log(range(7, (i) => i), range(30, (i) => i * 1000), range(120, (i) => i), range(101, (i) => -i / 4));
console.log(range(26, (i) => String.fromCharCode(97 + i)), range(12, (i) => 'x'.repeat(i)), range(9, (i) => `word number ${i}`));
console.log(range(8, (i) => ({ i })), range(8, (i) => [i, i]), range(10, (i) => '宏任务'.slice(i % 3)));
console.log({ nested: { list: range(20, (i) => i % 2 === 0) } }, new Set(range(30, (i) => i)), new Uint8Array(200));
console.log([...range(7, (i) => i), 'a'.repeat(70)], [1, 2, 3, 4, 5, 6, null, undefined], range(8, (i) => BigInt(i)));
console.log({ text: 'one line\n'.repeat(10) }, ['short\nlines'], ['a'.repeat(100)], ['"', "'", `'"`, '\'"`', '\0\x1b\t\\\x7f']);
for (let n = 58; n < 72; n += 2) console.log({ key: 'v'.repeat(n) }, [{ a: 'v'.repeat(n - 10) }]);
console.log([[[[1]]]], { a: [{ b: [1] }], c: 1 }, { c: 1, a: { b: { c: {} } } }, { a: { b: { c: [] } }, d: { e: 1 } });
console.log(new Map(range(102, (i) => [i, i])));
