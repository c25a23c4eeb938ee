describe('db', () => {
  beforeAll(async () => {
    console.log('LOG connecting');
    throw new Error('refused');
  });
  beforeAll(() => console.log('LOG migrating'));
  beforeEach(() => console.log('LOG seed'));
  afterEach(() => console.log('LOG truncate'));
  afterAll(() => console.log('LOG close'));
  it('reads', () => console.log('LOG read'));
});
it('needs no db', () => console.log('LOG pure'));
