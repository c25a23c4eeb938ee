// runtimes: node
import fs from 'fs';
import { createReadStream } from 'node:fs';
import { Read, all } from './data/fs-again.mjs';
console.log(Read === fs.ReadStream, all.default === fs, typeof all.WriteStream, all === await import('fs'), all.createReadStream === createReadStream);
