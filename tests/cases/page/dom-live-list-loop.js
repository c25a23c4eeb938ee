// runtimes: browser
document.body.insertAdjacentHTML('afterbegin', '<ul>' + '<li class="x">i</li>'.repeat(4) + '</ul>');
const live = document.getElementsByClassName('x'), fixed = document.querySelectorAll('.x');
for (let i = 0; i < live.length; i++) live[i].className = '';
console.log(live.length, fixed.length, Array.isArray(fixed), typeof live.forEach, Object.keys(fixed).join());
try { fixed.map((x) => x); } catch (e) { console.log(e.message); }
for (const li of document.querySelector('ul').children) li.remove();
console.log(document.querySelectorAll('li').length, document.querySelector('li:nth-child(2):not(.y):last-child') !== null, document.querySelector('ul:has(> li)').childElementCount);
const k = []; for (const key in fixed) k.push(key); console.log(k.join());
