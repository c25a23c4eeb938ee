// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
const users = [{ id: 1 }];
attempt(() => { for (const [key, value] of users); });
attempt(() => { for (const { id } of [null]); });
attempt(() => { const [{ name }] = []; });
attempt(() => { const page = { rows: undefined }; const { rows: [top] } = page; });
attempt(() => { const page = { rows: {} }; const { rows: [top] } = page; });
attempt(() => { const fixed = 1; ({ fixed } = {}); });
