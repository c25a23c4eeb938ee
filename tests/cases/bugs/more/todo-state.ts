// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
interface State { todos: string[]; saved: number }
let state: State = { todos: [], saved: 0 };

async function addTodo(title: string, ms: number): Promise<void> {
  const { todos } = state;
  await sleep(ms);
  state = { ...state, todos: [...todos, title] };
}

Promise.all([addTodo('milk', 30), addTodo('eggs', 10)]).then(() => console.log(state.todos));
