// runtimes: node
class Client {
  connect() { this.heartbeat = setInterval(() => { this.alive = true; }, 100); }
  close() {
    console.log('closed');
  }
}

const client = new Client();
client.connect();
setTimeout(() => client.close(), 30);
setTimeout(() => { console.log('still running'); process.exit(); }, 750).unref();
