namespace Jobs {
  export const queue: string[] = [];
  export let added = 0;
  export function add(job: string) {
    queue.push(job);
    added++;
  }
}
namespace Jobs {
  export async function drain() {
    add('last');
    while (queue.length) console.log('LOG', { job: await queue.shift(), added });
  }
}

Jobs.add('first');
Jobs.drain().then(() => console.log(`LOG ${Jobs.added} in all`));
