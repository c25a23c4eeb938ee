// runtimes: node browser
const { name, lastModified, type } = structuredClone(new File(['a'], 'a.txt', { lastModified: 3, type: 'text/plain' }));
console.log(name, lastModified, type);
(async () => {
  for (const address of ['data:,%ff%41', 'data:,%C3%A9é%', 'data:,a#b', 'data:;base64,YQ%3D%3D']) {
    console.log((await (await fetch(address)).bytes()).join());
  }
  (1).toLocaleString('en', { style: 'currency' });
})().catch((error) => console.log(error.name, error.message));
