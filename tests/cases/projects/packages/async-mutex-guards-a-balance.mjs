import { Mutex, withTimeout } from 'async-mutex';

const mutex = new Mutex();
let balance = 100;
const withdraw = () => mutex.runExclusive(async () => {
  const seen = balance;
  await new Promise((resolve) => setTimeout(resolve, 40));
  console.log(`LOG balance ${(balance = seen - 10)}`);
});
await Promise.all([withdraw(), withdraw(), withTimeout(mutex, 5).acquire().catch((error) => console.log(`LOG ${error.message}`))]);
