// runtimes: node browser
const seen = [];
const logged = (a, b) => (seen.push(`${a}:${b}`), a - b);
console.log([5, 1, 4, 2, 3, 0].sort(logged).join(), seen.splice(0).join());
console.log([3, 2, 1, 7, 9, 8, 4, 6, 5].toSorted(logged).join(), seen.splice(0).join());
console.log([3, 1, 2].sort((a, b) => a > b).join(), [1, 2, 3].sort(() => -1).join());
console.log([3, undefined, 1, , 2].sort((a, b) => a - b).join(), [10, 9].sort().join(), [].sort.length, [].sort.name);
