// runtimes: node
class Socket {
  #closed = false;
  #retry;
  lost() { this.#retry = setTimeout(() => { if (!this.#closed) console.log('reconnecting'); }, 700); }
  close() {
    this.#closed = true;
    console.log('closed');
  }
}
const socket = new Socket();
socket.lost();
setTimeout(() => socket.close(), 10);
const began = Date.now();
process.on('exit', () => console.log(Date.now() - began > 500 ? 'slow' : 'prompt'));
