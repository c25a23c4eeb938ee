// runtimes: node
// args: --respond '/users 400ms 200 @data/users.json' --respond '/teapot 10ms 418 {}' --respond '/down 200ms fail'
async function show(path) {
  try {
    const response = await fetch('http://api.test' + path);
    console.log(path, response.ok, response.status, response.statusText, JSON.stringify(await response.json()));
  } catch (error) {
    console.log(path, error.name, error.message, error.cause.code);
  }
}
await Promise.all(['/users', '/down', '/teapot'].map(show));
