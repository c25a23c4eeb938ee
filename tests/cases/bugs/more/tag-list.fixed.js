// runtimes: node
const notes = new Map([[1, { tags: [] }]]);
const read = async (id) => structuredClone(notes.get(id));
const write = async (id, note) => { await null; notes.set(id, note); };
async function tag(id, name) {
  const note = await read(id);
  await write(id, { ...note, tags: note.tags.concat(name) });
}
tag(1, 'a').then(() => tag(1, 'b')).then(() => console.log(notes.get(1).tags));
