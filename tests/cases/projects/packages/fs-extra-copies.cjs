const os = require('node:os');
const fs = require('fs-extra');

(async () => {
  const folder = await fs.mkdtemp(`${os.tmpdir()}/extra-`);
  await fs.outputJson(`${folder}/a/b.json`, { n: 1 });
  await fs.copy(`${folder}/a`, `${folder}/c`);
  console.log(`LOG copied ${(await fs.readJson(`${folder}/c/b.json`)).n}`);
  await fs.remove(folder);
  console.log(`LOG exists ${await fs.pathExists(folder)}`);
})();
