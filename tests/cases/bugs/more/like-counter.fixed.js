// runtimes: node
const rows = new Map([['post-1', { likes: 0 }]]);
const later = (work) => new Promise((resolve) => setTimeout(() => resolve(work()), 10));
const db = {
  get: (id) => later(() => ({ ...rows.get(id) })),
  put: (id, row) => later(() => rows.set(id, row)),
  increment: (id) => later(() => rows.get(id).likes++),
};

async function like(id) {
  await db.increment(id);
}

Promise.all([like('post-1'), like('post-1')]).then(() => console.log(rows.get('post-1').likes));
