// runtimes: browser
onmessage = (e) => console.log(JSON.stringify(e.data), e.ports.length, e.isTrusted);
postMessage('lost', 'https://example.com'); postMessage('slash', '/'); postMessage('opt', { targetOrigin: '*' });
try { postMessage(() => {}); } catch (e) { console.log(e.name, e.message); }
try { postMessage(document.body); } catch (e) { console.log(e.name, e.message); }
try { postMessage(1, 'nonsense'); } catch (e) { console.log(e.name); }
postMessage(undefined);
