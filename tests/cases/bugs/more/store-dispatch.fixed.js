// runtimes: node
const api = (id) => new Promise((resolve) => setTimeout(resolve, id === 'a' ? 70 : 15, { title: `post ${id}` }));
let state = { selected: null, post: null };
const reduce = (old, action) => (action.type === 'select' ? { ...old, selected: action.id } : { ...old, post: action.post });
const dispatch = (action) => { state = reduce(state, action); };
async function open(id) {
  dispatch({ type: 'select', id });
  const post = await api(id);
  if (state.selected !== id) return;
  dispatch({ type: 'loaded', post });
}
open('a');
setTimeout(open, 15, 'b');
setTimeout(() => console.log(state), 120);
