// runtimes: node
const b = Buffer.alloc(16);
b.writeInt16BE(-2, 0);
b.writeUInt32LE(0xdeadbeef, 2);
b.writeIntBE(-123456789012, 6, 6);
b.writeInt8(-1.5, 12);
b.writeUInt16LE('513', 13);
console.log(b, b.readInt16BE(0), b.readUInt32LE(2).toString(16), b.readIntBE(6, 6), b.readUIntLE(6, 3), b.readInt8(12));
console.log(
  Buffer.alloc(7, 'abc').toString(),
  Buffer.alloc(2, 'abc').toString(),
  Buffer.alloc(0, 'ab').length,
  Buffer.alloc(9, '-').fill('xy', 2, 7).toString(),
);
const t = Buffer.from('0123456789');
console.log(Buffer.from('abcdef').copy(t, 7), t.toString(), t.copy(t, 1, 0, 4), t.toString(), t.copy(t, 20));
console.log(Buffer.concat([Buffer.from('ab'), new Uint8Array([99, 100])], 3), Buffer.concat([t], 12).length);
const part = b.subarray(4);
part.writeDoubleBE(1.5, 2);
console.log(b.readDoubleBE(6));
for (const f of [
  () => b.readUInt32BE(13),
  () => b.writeUInt8(256),
  () => b.readInt8(1.5),
  () => btoa('é中'),
  () => atob('a'),
  () => Buffer.from('a', 'nope'),
])
  try {
    f();
  } catch (e) {
    console.log(e.name, e.code, e.message);
  }
console.log(
  Buffer.from('héllo', 'utf16le').toString('hex'),
  atob(btoa(12)),
  Buffer.from('aGk', 'base64url').toString('latin1'),
);
