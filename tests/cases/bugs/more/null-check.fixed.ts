// runtimes: node
class Repo { async find(id: number) { return id === 1 ? { id } : null; } }
async function show(repo: Repo, id: number) {
  const row = await repo.find(id);
  if (row === null) return 'not found';
  return 'found';
}
show(new Repo(), 2).then(console.log);
