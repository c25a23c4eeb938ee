// runtimes: node browser
Promise.resolve('{').then(JSON.parse).catch((e) => console.log(e.message));
Promise.resolve(null).then(Object.keys).catch((e) => console.log(e.message));
Promise.resolve([1]).then(Promise.all).catch((e) => console.log(e.message));
Promise.resolve(1).then(Promise.resolve).catch((e) => console.log(e.message));
Promise.resolve(1).then(new Set().add).catch((e) => console.log(e.message));
