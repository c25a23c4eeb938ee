// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const no = async () => { console.log('ran'); return 0; };
(async () => { false && await no(); true || await no(); 1 ?? await no(); console.log('sync'); (await no()) ? 0 : await no(); console.log('late'); })(); ticks(3);
