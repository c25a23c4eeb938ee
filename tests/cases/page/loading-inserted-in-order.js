// runtimes: browser
for (const name of ['first', 'second']) {
  const s = Object.assign(document.createElement('script'), { src: `data/${name}.js` });
  console.log(s.async); s.async = false;
  s.onload = () => console.log(name, 'loaded');
  document.head.append(s);
}
document.body.insertAdjacentHTML('beforeend', '<script>console.log("never")<\/script>');
