// runtimes: browser
fetch('/anything').then(async (response) => {
  console.log(response.ok, response.statusText, response.type, response.redirected);
  await response.json();
  await response.json().catch((error) => console.log(error.message));
  try { response.clone(); } catch (error) { console.log(error.message); }
});
try { document.querySelector('#1'); } catch (error) { console.log(error.name, error.message); }
try { document.body.appendChild('x'); } catch (error) { console.log(error.message); }
try { document.body.removeChild(document.head); } catch (error) { console.log(error.name, error.message); }
try { requestAnimationFrame(5); } catch (error) { console.log(error.message); }
try { const o = { later: setTimeout }; o.later(() => {}); } catch (error) { console.log(error.message); }
