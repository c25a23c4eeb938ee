// runtimes: node browser
function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.message);
  }
}
const nothing = () => undefined;
const response = { rows: null };
class Counter {
  #count = 0;
  read() {
    return this.#count;
  }
}
attempt(() => {
  const [, digits] = 'abc'.match(/(\d+)/);
});
attempt(() => {
  const [first] = response.rows;
});
attempt(() => {
  let first;
  [first] = nothing();
});
attempt(() => Math.max(...nothing()));
attempt(new Counter().read);
(async () => {
  const load = async () => [];
  for await (const row of load());
})().catch((error) => console.log(error.message));
