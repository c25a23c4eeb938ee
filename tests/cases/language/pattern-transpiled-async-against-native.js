// runtimes: node node10 browser
var __awaiter = function (self, args, P, gen) { function adopt(v) { return v instanceof P ? v : new P(function (r) { r(v); }); }
  return new (P || (P = Promise))(function (ok, no) { function go(v) { try { step(gen.next(v)); } catch (e) { no(e); } } function step(r) { r.done ? ok(r.value) : adopt(r.value).then(go, no); } step((gen = gen.apply(self, args || [])).next()); }); };
__awaiter(this, void 0, void 0, function* () { yield Promise.resolve(); console.log('ts 1'); yield 0; console.log('ts 2'); }).then(() => console.log('ts done'));
(async () => { await Promise.resolve(); console.log('js 1'); await 0; console.log('js 2'); })().then(() => console.log('js done'));
