import { expect, it, vi } from 'vitest';
import * as api from './lib/api.js';
import { greet } from './lib/greet.js';
it('greets', async () => {
  vi.spyOn(api, 'userName').mockResolvedValueOnce('fake');
  console.log(`LOG ${await greet()} ${import.meta.env.MODE}`);
});
