// runtimes: browser
const t = document.createElement('table'); const row = t.insertRow(); row.insertCell().textContent = 'a'; row.insertCell(0).innerHTML = '<b>&lt;b</b>';
t.createTHead().insertRow().insertCell().append('h');
console.log(t.outerHTML, t.rows.length, row.rowIndex, row.cells[1].cellIndex, t.tBodies.length); t.deleteRow(0); console.log(t.rows.length);
