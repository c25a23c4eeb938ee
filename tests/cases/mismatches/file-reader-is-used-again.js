// runtimes: browser
function read(text, type, act) {
  const reader = new FileReader();
  for (const each of ['loadstart', 'progress', 'load', 'abort', 'loadend']) {
    reader.addEventListener(each, ({ loaded, total }) => console.log(each, reader.readyState, `${reader.result}`, loaded, total));
  }
  reader.addEventListener(type, () => act(reader), { once: true });
  reader.readAsText(new Blob([text]));
  return new Promise((resolve) => setTimeout(resolve, 150));
}
const again = (reader) => reader.readAsText(new Blob(['again']));
(async () => {
  await read('late', 'progress', (reader) => reader.abort());
  await read('\ufefffirst', 'load', again);
  await read('dropped', 'loadstart', (reader) => (reader.abort(), again(reader)));
  await read('', 'loadstart', (reader) => {
    for (const blob of ['text', new Blob([])]) {
      try {
        reader.readAsText(blob);
      } catch (error) {
        console.log(error.name, error.message);
      }
    }
  });
})();
