import express, { NextFunction, Request, Response } from 'express';
import type { AddressInfo } from 'net';
import pLimit from 'p-limit';
import { z } from 'zod';
import _, { chunk } from 'lodash';

const Body = z.object({ ids: z.array(z.number()) });
const limit = pLimit(1);
const app = express().use(express.json());
app.post('/', async (request: Request, response: Response) => {
  const { ids }: z.infer<typeof Body> = await Body.parseAsync(request.body);
  response.json(await Promise.all(chunk(ids, 2).map((part) => limit(() => _.sum(part)))));
});
app.use((error: Error, _request: Request, response: Response, _next: NextFunction) => response.status(400).json(error.name));
const server = app.listen(0, async () => {
  for (const body of ['{"ids":[1,2,3]}', '{}']) {
    const { port } = server.address() as AddressInfo;
    const answer = await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
    console.log(`LOG ${answer.status} ${await answer.text()}`);
  }
  server.close();
});
