// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const panes = new Map();
async function navigate(route, ms) {
  panes.set('title', route);
  await sleep(ms);
  if (panes.get('title') !== route) return;
  panes.set('body', `content of ${route}`);
}

navigate('/inbox', 60);
navigate('/sent', 20);
setTimeout(() => console.log([...panes.values()]), 100);
