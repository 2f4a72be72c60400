const hashOfScene = require('./scene.cjs');

console.log(hashOfScene(require('tautline')));
