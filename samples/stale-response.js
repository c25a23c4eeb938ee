// Watch the older search answer last, and
// replace the results of the newer one.
const ask = (text, ms) =>
  new Promise((done) =>
    setTimeout(done, ms, `all about ${text}`));

let results = '';

async function search(text, ms) {
  results = await ask(text, ms);
  console.log(`showing: ${results}`);
}

search('tea', 90);
setTimeout(search, 20, 'teapots', 20);
