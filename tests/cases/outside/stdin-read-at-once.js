// runtimes: node
// args: --stdin data/first.txt --stdin data/second.txt
setTimeout(async () => console.log(JSON.stringify(await require('node:stream/consumers').text(process.stdin))), 100);
