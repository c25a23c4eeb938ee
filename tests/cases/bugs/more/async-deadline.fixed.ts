// runtimes: node
const delay = (ms: number) => new Promise<void>((resolve) => { const timer = setTimeout(resolve, ms); if (ms > 100) timer.unref(); });
async function deadline(ms: number): Promise<never> { await delay(ms); throw new Error('late'); }
async function work() { await delay(15); return 'ok'; }
async function main() {
  for (let i = 0; i < 2; i++) console.log(await Promise.race([deadline(800), work()]));
}
main();
