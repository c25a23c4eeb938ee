// Watch the chain grow: each call only adds a
// then, and nothing runs until the script ends.
let chain = Promise.resolve();
const cat = {
  say(word) {
    chain = chain.then(() => console.log(word));
    return cat;
  },
  sleep(ms) {
    chain = chain.then(() =>
      new Promise((r) => setTimeout(r, ms)));
    return cat;
  },
};
cat.say('hi').sleep(100).say('awake');
setTimeout(() => console.log('meanwhile'), 50);
console.log('planned');
