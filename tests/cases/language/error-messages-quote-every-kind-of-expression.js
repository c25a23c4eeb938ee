// runtimes: node
const k = 1;
const list = [1];
let n = 1;
for (const attempt of [
  () => [...[k]].nope(),
  () => [0, ...list, 2].nope(),
  () => (-k).nope(),
  () => (-1).nope(),
  () => (typeof k).nope(),
  () => (n++).nope(),
  () => (--n).nope(),
  () => (n = 2).nope(),
  () => (k + k + k).nope(),
  () => (k - k + k).nope(),
  () => (k !== 2).nope(),
  () => (k ? n : 2).nope(),
  () => (k, n).nope(),
  () => `a${k}b${n}`.nope(),
  () => `abc`.nope(),
  () => list[`nope`](),
  () => /a/g.nope(),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.message);
  }
}
