// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
type User = { email: string };
const users: User[] = [];

async function signUp(form: { email: string }): Promise<boolean> {
  if (users.some((user) => user.email === form.email)) return false;
  await sleep(20);
  users.push({ email: form.email });
  return true;
}

Promise.all([signUp({ email: 'a@x' }), signUp({ email: 'a@x' })]).then((made) => console.log(made));
