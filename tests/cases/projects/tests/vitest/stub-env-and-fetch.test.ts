import { afterEach, expect, it, vi } from 'vitest';
const load = async () => (await fetch(`${import.meta.env.VITE_API}/me`, { signal: AbortSignal.timeout(500) })).json();
afterEach(() => { vi.unstubAllEnvs(); vi.unstubAllGlobals(); });
it('calls the API', async () => {
  vi.stubEnv('VITE_API', 'http://api.test');
  vi.stubGlobal('fetch', vi.fn().mockResolvedValue({ json: () => Promise.resolve({ id: 1 }) }));
  await expect(load()).resolves.toEqual({ id: 1 });
  expect(fetch).toHaveBeenCalledWith('http://api.test/me', expect.anything());
  console.log(`LOG ${import.meta.env.MODE} ${process.env.NODE_ENV} ${process.env.VITEST} ${typeof __dirname}`);
});
