// runtimes: node
const date = new Date(Date.UTC(2020, 0, 2, 15, 4, 5));
for (const dateStyle of ['full', 'long', 'medium', 'short']) {
  console.log(date.toLocaleString('en-US', { timeZone: 'UTC', dateStyle, timeStyle: 'short' }));
}
console.log(new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', timeStyle: 'medium' }).format(date));
console.log([0, 0.123, 999, 1250, 15500, 999999, -2.5e9].map(Intl.NumberFormat('en-US', { notation: 'compact' }).format));
console.log((123456.7).toLocaleString('en-US', { maximumSignificantDigits: 3 }));
console.log(['a10', 'B', 'a2'].sort(new Intl.Collator('en', { numeric: true }).compare));
