// Watch the call stack grow and shrink: the
// timer waits until it is empty.
function greet(name) {
  setTimeout(() => console.log('later'), 0);
  return `hello ${name}`;
}

function main() {
  console.log(greet('stack'));
}

main();
console.log('main is done');
