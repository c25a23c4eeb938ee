// runtimes: node
const job = { name: 'poll', timer: setInterval(() => {}, 50) };
try {
  console.log(JSON.stringify(job));
} catch (error) {
  console.log(error.message);
}
try { structuredClone(job); } catch (error) { console.log(error.name); }
clearInterval(job.timer);
