// runtimes: node
const users = { get: async (id) => (id ? { id, banned: true } : undefined) };
async function logIn(id) {
  const user = users.get(id);
  if (user.banned) throw new Error('banned');
  return user;
}
logIn(1).then(() => console.log('welcome'), (error) => console.log(error.message));
