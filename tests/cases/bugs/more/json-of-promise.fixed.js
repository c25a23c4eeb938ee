// runtimes: node
class Users {
  async find(id) { await null; return { id }; }
}

async function body(users) {
  const user = await users.find(3);
  return JSON.stringify({ ok: true, user });
}

body(new Users()).then(console.log);
