// runtimes: node
const uploaded = new Set();
const upload = (name) => new Promise((resolve) => setTimeout(() => resolve(uploaded.add(name)), 10));

function uploadAll(names) {
  names.forEach((name) => upload(name));
}

await Promise.resolve(['a', 'b']).then(uploadAll);
console.log(uploaded.size);
