// runtimes: node
function lookUp(host, done) { setTimeout(done, 15, null, '10.0.0.1'); }

function resolveHost(host) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('timed out')), 900);
    lookUp(host, (error, address) => {
      clearTimeout(timer);
      resolve(address);
    });
  });
}

resolveHost('example.test').then(console.log);
