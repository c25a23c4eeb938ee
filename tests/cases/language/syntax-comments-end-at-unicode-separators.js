// runtimes: node node10 browser
console.log('first'); // a line separator console.log('second');
const f = async () => { // a paragraph separator await 0;
  console.log('third');
};
f();
