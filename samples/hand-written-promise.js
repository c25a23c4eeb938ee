// Watch which queue each then uses: a promise
// made of timers runs after every native one.
class Mini {
  constructor(executor) {
    executor((value) => (this.value = value));
  }
  then(callback) {
    setTimeout(() => callback(this.value));
  }
}
new Mini((resolve) => resolve('mini'))
  .then((value) => console.log(value));
new Promise((resolve) => resolve('native'))
  .then((value) => console.log(value))
  .then(() => console.log('native again'));
console.log('script');
