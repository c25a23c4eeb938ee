// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const jobs = [{ id: 1, status: 'new' }];
async function worker(name) {
  const job = jobs.find((it) => it.status === 'new');
  if (!job) return;
  job.status = 'running';
  await sleep(10);
  job.status = 'done';
  console.log(`${name} ran ${job.id}`);
}
worker('a');
worker('b');
