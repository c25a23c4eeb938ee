// runtimes: node
let rounds = 0;
const beat = setInterval(function () {
  console.log('round', ++rounds, this === beat);
  if (rounds === 1) beat.refresh();
  if (rounds === 3) { clearInterval(beat); beat.refresh(); }
}, 5);
