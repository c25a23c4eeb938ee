// runtimes: node browser
function sleep(ms) {
  const start = new Date().getTime();
  for (var i = 0; i < 1e7; i++) if (new Date().getTime() - start > ms) break;
  return i < 1e7;
}
console.log(sleep(100));
