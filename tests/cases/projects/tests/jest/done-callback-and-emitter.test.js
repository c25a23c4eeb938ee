const { EventEmitter } = require('events');

class Uploader extends EventEmitter {
  start(parts) {
    parts.forEach((part, index) => setTimeout(() => this.emit('progress', part), 10 * (index + 1)));
    setTimeout(() => this.emit('end'), 80);
  }
}

describe('Uploader', () => {
  let uploader;
  beforeEach((done) => {
    uploader = new Uploader();
    setImmediate(() => {
      console.log('LOG ready');
      done();
    });
  });
  it('reports progress', (done) => {
    const onProgress = jest.fn((part) => console.log(`LOG part ${part}`));
    uploader.on('progress', onProgress).on('end', () => {
      expect(onProgress.mock.calls).toEqual([['a'], ['b']]);
      done();
    });
    uploader.start(['a', 'b']);
  });
  it('fails through done', (done) => {
    uploader.on('end', () => done(new Error('no parts')));
    uploader.start([]);
  });
  it('cannot be async and take done', async (done) => {
    console.log('LOG both');
    done();
  });
});
