// runtimes: node browser
const v = (x) => ({ then(ok) { console.log('ask', String(x)); ok(x); } });
(async () => {
  const o = { [await v('k')]: await v(1), ...(await v({ z: 2 })) };
  const [a = await v(3)] = [];
  switch (await v(1)) { case await v(0): break; case await v(1): console.log('hit'); }
  for (let i = await v(0); i < await v(1); i += await v(1));
  do ; while (await v(false));
  class C extends (await v(null) ?? Object) { [await v('m')]() {} }
  let u; u ??= await v(4); u ||= await v(5);
  console.log(JSON.stringify(o), a, typeof await v(6), -await v(7), (await v(2)) ** await v(3), o?.[await v('k')], u, await await v(8));
  throw await v('end');
})().catch(console.log);
