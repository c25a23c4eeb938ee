import { afterAll, beforeAll, describe, test } from 'vitest';

const step = (name, ms) => async () => {
  console.log(`LOG ${name} starts`);
  await new Promise((resolve) => setTimeout(resolve, ms));
  console.log(`LOG ${name} ends`);
};
describe.concurrent('a', () => {
  beforeAll(step('a set-up', 30));
  afterAll(step('a tear-down', 30));
  test('a1', step('a1', 150));
  test.sequential('a2', step('a2', 30));
});
describe('b', { concurrent: true }, () => {
  test('b1', step('b1', 90));
  test('b2', step('b2', 60));
});
test('c', step('c', 1));
