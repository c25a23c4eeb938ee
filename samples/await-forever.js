// Watch the ending: a pending promise does
// not keep Node alive.
function load(cached) {
  return new Promise((resolve) => {
    if (cached) resolve('data');
  });
}

async function main() {
  console.log(await load(true));
  console.log(await load(false));
  console.log('never');
}

main();
process.on('exit', () => console.log('exit'));
