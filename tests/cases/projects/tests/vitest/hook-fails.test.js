import { afterAll, afterEach, beforeAll, beforeEach, describe, it } from 'vitest';

describe('each', () => {
  beforeEach(() => Promise.reject(new Error('no seed')));
  beforeEach(() => console.log('LOG second beforeEach'));
  afterEach(() => console.log('LOG afterEach'));
  it('a', () => console.log('LOG a'));
});
describe('all', () => {
  beforeAll(() => new Promise(() => {}), 30);
  afterEach(() => console.log('LOG never'));
  afterAll(() => console.log('LOG afterAll'));
  it('b', () => console.log('LOG b'));
});
it('c', (done) => {
  console.log('LOG c');
  done();
  console.log('LOG never');
});
