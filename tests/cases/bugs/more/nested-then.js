// runtimes: node
const db = { rows: [], insert(row) { return new Promise((resolve) => setTimeout(() => resolve(this.rows.push(row)), 10)); } };
function createOrder() {
  return db.insert('order').then((id) => {
    Promise.all(['a', 'b'].map((line) => db.insert(line))).then(() => console.log('lines saved'));
  });
}
createOrder().then(() => console.log(db.rows.join()));
