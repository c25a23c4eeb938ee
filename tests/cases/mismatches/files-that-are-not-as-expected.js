// runtimes: node
const fs = require('fs');
const tell = (promise) => promise.then((it) => console.log('ok', it), (error) => console.log(error.message));
(async () => {
  await tell(fs.promises.mkdir('a/b', { recursive: true }).then((it) => typeof it));
  await tell(fs.promises.rmdir('a'));
  await tell(fs.promises.readFile('a'));
  await tell(fs.promises.writeFile('a/b', ''));
  await tell(fs.promises.rename('none', 'b'));
  const file = await fs.promises.open('f', 'w');
  await tell(file.read());
  await file.close();
  await tell(file.write('x'));
  await tell(fs.promises.readdir('f'));
})();
