// runtimes: node
const sessions = new Map();
export function logIn(id) {
  sessions.set(id, { timer: setTimeout(() => sessions.delete(id), 900) });
}
export function logOut(id) {
  sessions.delete(id);
}
logIn('a');
logOut('a');
console.log(sessions.size);
