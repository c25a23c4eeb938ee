// runtimes: node
const load = async (id) => ({ id, name: `n${id}` });
const users = await Promise.all([1, 2].map(load));
for (const user of users) console.log(user.name);
