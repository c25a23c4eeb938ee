// runtimes: node node10 browser
(async () => { const fs = []; for await (let x of [1, 2]) { fs.push(() => x); x *= 10; } console.log(fs.map((f) => f()).join()); })();
