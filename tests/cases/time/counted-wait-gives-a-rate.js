// runtimes: node
let count = 0;
const end = Date.now() + 1000;
while (Date.now() < end) count++;
console.log('between one and a hundred million:', count > 1e6 && count < 1e8);
