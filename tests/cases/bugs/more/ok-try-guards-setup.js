// runtimes: node
const send = (message) => Promise.reject(new Error(`cannot send ${message.to}`));
async function deliver(text) {
  let message;
  try {
    message = JSON.parse(text);
  } catch {
    return 'malformed';
  }
  return send(message);
}
function attempt(work) {
  try { return Promise.resolve(work()); } catch (error) { return Promise.reject(error); }
}
attempt(() => deliver('{"to":"a"}')).catch((error) => console.log(error.message));
