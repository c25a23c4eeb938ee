// runtimes: node
const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const jobs = [after(10, 'a'), after(5, 'b')];
console.log(jobs.length, Object.keys({ first: jobs[0] }));
for await (const value of jobs) console.log(value);
const maybe = (on) => (on ? after(1, 'x') : undefined);
const extra = maybe(true);
console.log(extra ? 'started' : 'skipped');
