// runtimes: node
const lines = [];
let timer;
function log(line) {
  lines.push(line);
  timer ??= setTimeout(() => process.stdout.write(lines.join() + '\n'), 600);
}
log('a');
log('b');
