(Promise as any).sleep ??= (ms: number) => new Promise((r) => setTimeout(r, ms));
console.log('LOG polyfilled');
