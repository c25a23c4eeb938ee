// runtimes: node
async function ping() {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), 900);
  const answer = await require('node:timers/promises').setTimeout(15, 'pong', { signal: controller.signal });
  return answer;
}
ping().then(console.log);
