// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const post = { liked: false };
async function toggle(works) {
  const previous = post.liked;
  post.liked = !previous;
  await sleep(10);
  if (!works) post.liked = previous;
}
toggle(false).then(() => toggle(true)).then(() => console.log(post));
