import Queue, { Job, Priority, retry, stats } from './lib';
import * as lib from './lib';

const queue = new Queue();
const job: Job = { name: 'mail', priority: Priority.High };
process.nextTick(() => console.log('LOG tick'));
queue.add(job).then(() => console.log(`LOG ran ${stats.runs}, ${lib.count} counted`));
retry(async () => console.log(`LOG ${Object.keys(lib).sort()}`));
