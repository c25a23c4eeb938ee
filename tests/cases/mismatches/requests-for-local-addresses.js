// runtimes: browser
const get = (address) =>
  new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open('GET', address);
    request.responseType = 'json';
    request.onload = request.onerror = ({ type }) => resolve(`${type} ${request.status} ${request.response}`);
    request.send();
  });
(async () => {
  const address = URL.createObjectURL(new Blob(['\ufeff[1]']));
  console.log(await get(address));
  URL.revokeObjectURL(address);
  console.log(await get(address));
  console.log(await fetch('data:;base64,@').catch(String));
})();
