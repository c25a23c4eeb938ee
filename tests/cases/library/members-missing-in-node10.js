// runtimes: node node10
const has = (id, name) => console.log(id, name, name in require(id));
has('async_hooks', 'AsyncLocalStorage');
has('crypto', 'randomUUID');
has('events', 'on');
has('events', 'once');
has('stream', 'promises');
console.log(typeof Iterator, typeof process.getActiveResourcesInfo, Object.keys(process.memoryUsage()));
try {
  setTimeout('code');
} catch (error) {
  console.log(error.name, error.code);
}
