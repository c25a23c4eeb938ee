const async = require('async');

const queue = async.queue((job, done) => setTimeout(() => done(null, job.id), job.ms), 2);
queue.drain(() => console.log('LOG drained'));
for (const [id, ms] of [[1, 60], [2, 10], [3, 10]]) queue.push({ id, ms }, (_, done) => console.log(`LOG job ${done}`));
async.auto({ user: async () => 'ann', posts: ['user', (all, done) => done(null, `${all.user}'s posts`)] }, (_, all) => console.log(`LOG ${all.posts}`));
