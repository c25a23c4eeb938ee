// runtimes: node browser
// Such a comparator never says "less", so nothing moves, however long the array.
const numbers = Array.from({ length: 200 }, (_, index) => (index * 37) % 101);
console.log(numbers.toSorted((a, b) => a > b).slice(0, 8).join());
console.log(numbers.toSorted(() => -1).slice(0, 8).join());
console.log(numbers.sort((a, b) => a - b).slice(0, 8).join());
