// An Express server that answers 5,000 requests from a client of its own, and ends.
const { spawn } = require('node:child_process');
const express = require('express');

const app = express();
app.get('/users/:id', async (request, response) => {
  const user = await Promise.resolve({ id: request.params.id });
  response.json(user);
});

const server = app.listen(0, '127.0.0.1', () => {
  // Without the environment, no tool follows the client.
  const client = spawn(process.execPath, [`${__dirname}/client.js`, server.address().port], { env: {} });
  client.on('exit', (code) => {
    process.exitCode = code;
    server.close();
  });
});
