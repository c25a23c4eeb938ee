// runtimes: node
const uploaded = new Set();
const upload = (name) => new Promise((resolve) => setTimeout(() => resolve(uploaded.add(name)), 10));

function uploadAll(names) {
  return Promise.all(names.map((name) => upload(name)));
}

await Promise.resolve(['a', 'b']).then(uploadAll);
console.log(uploaded.size);
