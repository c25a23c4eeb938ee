// Runs Node with the given arguments under Bubbleprof's collector, as `clinic bubbleprof --collect-only` does.
const Bubbleprof = require('@clinic/bubbleprof');

const [dest, ...given] = process.argv.slice(2);
new Bubbleprof({ dest }).collect([process.execPath, ...given], (error) => {
  if (error) throw error;
});
