const _ = require('lodash');

const save = _.debounce((n) => console.log(`LOG saved ${n}`), 100);
const draw = _.throttle((n) => console.log(`LOG drew ${n}`), 40);
[1, 2, 3].forEach((n) => (save(n), draw(n)));
_.defer(() => console.log(`LOG ${_.template('deferred <%= n %>')({ n: 1 })}`));
