// runtimes: browser
requestAnimationFrame((t) => { console.log(t <= performance.now(), Math.abs(document.timeline.currentTime - t) < 1); requestAnimationFrame((u) => console.log(u > t)); });
