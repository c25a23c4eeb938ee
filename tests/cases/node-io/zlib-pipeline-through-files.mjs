// runtimes: node
import fs from 'node:fs';
import zlib from 'node:zlib';
import { promisify } from 'node:util';
import { pipeline } from 'node:stream/promises';
await pipeline(fs.createReadStream('data/lines.txt'), zlib.createGzip(), fs.createWriteStream('out.gz'));
await pipeline(fs.createReadStream('out.gz'), zlib.createGunzip(), process.stdout, { end: false });
console.log(String(await promisify(zlib.inflate)(zlib.deflateSync('a'.repeat(20)))), zlib.gzipSync('hello').toString('hex'));
await promisify(zlib.gunzip)(Buffer.from('not gzip')).catch((error) => console.log(error.code, error.message));
try { zlib.gunzipSync(zlib.gzipSync('hello world').subarray(0, 14)); } catch (error) { console.log(error.code, error.message); }
try { zlib.inflateSync(zlib.deflateSync('hello world').subarray(0, 6)); } catch (error) { console.log(error.code, error.message); }
