// runtimes: node
const [a, b, c] = ['a', 'b', 'c'].map((name) => +setTimeout(() => console.log(name), 1));
clearTimeout(`${a}`);
clearTimeout(`${b}.0`);
clearTimeout(c + 2 ** 32);
