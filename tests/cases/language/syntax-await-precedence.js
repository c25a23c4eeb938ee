// runtimes: node browser
(async () => { const p = Promise.resolve(2);
  console.log(await p + 1, await p * await p, !await p, (await p) ** 2, await p ? 'y' : 'n', typeof await p.then((x) => String(x)), await -1, await /a/.test('a'), await `t`, await new Promise((r) => r(1)), await async function () { return 3; }(), await (0, p), await [p][0], await { a: 1 }.a, await class { static x = 4; }.x);
})();
