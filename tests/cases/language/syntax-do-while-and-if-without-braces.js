// runtimes: node node10 browser
let i = 0
do console.log(i++); while (i < 2) console.log('next')
if (i) for (const x of [1]) if (!x) console.log('no'); else console.log('inner else')
else console.log('outer else')
if (i) try { throw 1 } catch (e) { console.log('try') } else;
while (i--) Promise.resolve(i).then(console.log)
