// runtimes: node
let tries = 0;
const send = () => new Promise((resolve, reject) => setTimeout(() => (++tries < 2 ? reject(new Error('busy')) : resolve('sent')), 10));
send()
  .catch(() => {
    return send();
    console.log('retrying');
  })
  .then((outcome) => console.log(outcome));
