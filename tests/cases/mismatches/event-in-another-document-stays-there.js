// runtimes: browser
const other = new DOMParser().parseFromString('<p>', 'text/html');
addEventListener('ping', () => console.log('window'));
other.addEventListener('ping', () => console.log('document'));
other.body.dispatchEvent(new Event('ping', { bubbles: true }));
