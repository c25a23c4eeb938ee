import dns from 'node:dns';
import fs from 'node:fs';
import { Http2ServerRequest, constants } from 'node:http2';
import os from 'node:os';
import zlib from 'node:zlib';

console.log('LOG', typeof Http2ServerRequest, constants.HTTP2_HEADER_PATH, dns.ADDRCONFIG, typeof dns.promises.resolveTlsa);
console.log('LOG', typeof process.report.getReport, typeof fs.promises.lutimes, fs.constants.O_NOATIME);
console.log('LOG', os.constants.errno.EXDEV, zlib.constants.BROTLI_PARAM_QUALITY);
