// runtimes: node
const { StringDecoder } = require('string_decoder');
const bytes = Buffer.from('héllo 宏😀');
for (const encoding of ['utf8', 'hex', 'base64', 'base64url', 'latin1', 'ascii', 'utf16le']) {
  const text = bytes.toString(encoding);
  const decoder = new StringDecoder(encoding);
  console.log(encoding, [text], Buffer.from(text, encoding), [...[...bytes].map((byte) => decoder.write(Buffer.of(byte))), decoder.end()].map((s) => s.length).join(''));
}
console.log(Buffer.from('aGk=junk', 'base64'), Buffer.from('0a1zz', 'hex'), Buffer.from([256, -1]), Buffer.from('\ud800'), Buffer.byteLength('宏'));
const b = Buffer.alloc(8, 'ab');
b.slice(0, 1)[0] = 0x7a;
console.log(b, b.indexOf('ba'), b.lastIndexOf(0x61), b.includes('zz'), b.write('宏宏', 4), `${b}`, JSON.stringify(b.subarray(6)));
console.log(b.writeInt16BE(-2, 0), b.writeUInt32LE(0xdeadbeef, 2), b, b.readInt16BE(), b.readUIntLE(2, 3), b.readInt32LE(2), b.readDoubleBE(), b.readBigUInt64LE());
console.log(Buffer.concat([Buffer.from('a'), new Uint8Array([98])], 3), Buffer.compare(Buffer.from('a'), Buffer.from('b')), b.equals(b), b.map((x) => 1), b instanceof Uint8Array);
for (const wrong of [() => Buffer.from(1), () => Buffer.alloc(-1), () => b.readInt32LE(6), () => b.writeUInt8(256), () => b.toString('nope'), () => Buffer.concat(['a'])]) {
  try { wrong(); } catch (error) { console.log(error.name, error.code, error.message); }
}
