// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
type User = { email: string };
const users: User[] = [];

async function signUp(form: { email: string }): Promise<boolean> {
  await sleep(20);
  if (users.some((user) => user.email === form.email)) return false;
  users.push({ email: form.email });
  return true;
}

Promise.all([signUp({ email: 'a@x' }), signUp({ email: 'a@x' })]).then((made) => console.log(made));
