// runtimes: node
const bytes = new TextEncoder().encode('a你b');
const d = new TextDecoder();
console.log(d.decode(bytes.subarray(0, 2), { stream: true }), d.decode(bytes.subarray(2)), d, new TextEncoder().encodeInto('你好', new Uint8Array(4)));
try { new TextDecoder('utf-8', { fatal: true }).decode(new Uint8Array([255])); } catch (e) { console.log(e.code, e.message); }
(async () => { for await (const s of new Blob([bytes]).stream().pipeThrough(new TextDecoderStream())) console.log(s); })();
