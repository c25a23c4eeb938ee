// runtimes: node browser
const end = new Date(Date.now() + 200);
setTimeout(() => console.log('late by under a second:', new Date() - end < 1000));
for (;;) {
  if (new Date() >= end) break;
}
