// runtimes: browser
const select = document.body.appendChild(document.createElement('select'));
select.value = 'absent';
select.innerHTML = '<option>a</option><option>b</option>';
console.log(select.selectedIndex, select.value);
select.value = 'absent';
console.log(select.selectedIndex, select.value);
select.append(new Option('c'));
console.log(select.selectedIndex, select.value);
