// runtimes: node
import { Readable } from 'node:stream';
const web = Readable.toWeb(Readable.from([Buffer.from('a'), Buffer.from('b')]));
for await (const c of Readable.fromWeb(web)) console.log(String(c));
