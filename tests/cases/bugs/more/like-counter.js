// runtimes: node
const rows = new Map([['post-1', { likes: 0 }]]);
const later = (work) => new Promise((resolve) => setTimeout(() => resolve(work()), 10));
const db = {
  get: (id) => later(() => ({ ...rows.get(id) })),
  put: (id, row) => later(() => rows.set(id, row)),
};

async function like(id) {
  const post = await db.get(id);
  post.likes += 1;
  await db.put(id, post);
}

Promise.all([like('post-1'), like('post-1')]).then(() => console.log(rows.get('post-1').likes));
