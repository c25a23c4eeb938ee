import { test as base, expect } from 'vitest';
const test = base.extend<{ db: string[]; user: string }>({
  db: async ({}, use) => { console.log('LOG open'); await use([]); console.log('LOG close'); },
  user: async ({ db }, use) => { db.push('ann'); await use('ann'); console.log('LOG remove user'); },
});
test('has a user', async ({ user, db }) => { expect(db).toContain(user); console.log('LOG test'); });
test('needs nothing', () => console.log('LOG plain'));
