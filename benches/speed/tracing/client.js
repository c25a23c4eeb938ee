const http = require('node:http');

const REQUESTS = 5000;
const CONNECTIONS = 10;
const options = { host: '127.0.0.1', port: process.argv[2], agent: new http.Agent({ keepAlive: true }) };
let sent = 0;

async function work() {
  while (sent < REQUESTS) {
    const path = `/users/${sent++}`;
    await new Promise((resolve) => http.get({ ...options, path }, (answer) => answer.resume().on('end', resolve)));
  }
}

Promise.all(Array.from({ length: CONNECTIONS }, work)).then(() => options.agent.destroy());
