// runtimes: browser
const make = (name, isAsync = true) => {
  const xhr = new XMLHttpRequest();
  for (const type of ['readystatechange', 'loadstart', 'progress', 'abort', 'timeout', 'load', 'loadend']) xhr.addEventListener(type, () => console.log(name, type, xhr.readyState, xhr.status));
  xhr.open('GET', 'data/users.json', isAsync);
  return xhr;
};
queueMicrotask(() => console.log('microtask'));
const sync = make('sync', false); sync.send(); console.log(sync.responseText.length);
const aborted = make('aborted'); aborted.send(); aborted.abort(); console.log(aborted.readyState);
const slow = make('slow'); slow.timeout = 10; slow.send();
slow.onloadend = () => { const json = make('json'); json.responseType = 'json'; json.onload = () => console.log(json.response[0].name); json.send(); };
