// runtimes: node node10 browser
(async () => { await setTimeout(() => console.log('timer'), 10); console.log('did not wait'); await new Promise((r) => setTimeout(r(), 20)).catch(() => {}); console.log('nor here'); })();
