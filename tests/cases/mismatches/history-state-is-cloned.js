// runtimes: browser
const state = { n: 1 };
history.pushState(state, '', '?a');
state.n = 2;
console.log(history.state.n, history.state === history.state, location.search);
try { history.pushState(() => {}, ''); } catch (error) { console.log(error.name); }
try { history.pushState(0, '', 'https://other.example/'); } catch (error) { console.log(error.name); }
addEventListener('popstate', (e) => console.log('popstate', JSON.stringify(e.state), location.hash));
addEventListener('hashchange', () => console.log('hashchange', location.hash));
location.hash = 'x';
location.hash = 'x';
console.log('set');
setTimeout(() => history.back(), 50);
