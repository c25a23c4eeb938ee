// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
for (let i = 0; i < 800_000; i++) {
  const user = { name: 'a', password: 'b', id: i };
  delete user.password;
}
setTimeout(() => console.log('set after, 0 ms'));
