// runtimes: node
const hash = async (text) => `#${text}`;
const accounts = new Map();
async function main() {
  accounts.set('a', { hash: hash('pw') });
  console.log(accounts.get('a').hash === (await hash('pw')) ? 'match' : 'no match');
}
main();
