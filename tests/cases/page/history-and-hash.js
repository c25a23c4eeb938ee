// runtimes: browser
onpopstate = (e) => console.log('popstate', JSON.stringify(e.state), location.hash);
onhashchange = () => console.log('hashchange', location.hash);
setTimeout(() => {
  setTimeout(() => console.log('timer 1'));
  location.hash = 'a'; console.log('set');
  setTimeout(() => console.log('timer 2'));
  setTimeout(() => { history.pushState({ n: 1 }, '', '#b'); console.log(history.state.n); history.back(); }, 50);
}, 50);
