// The built entries spell private names in their own way, so only these show that a stored world passes between programs.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Consumer, ROOT } from './consumer.js';

let consumer;
beforeAll(() => {
  consumer = Consumer.ofTarball();
  for (const name of ['history.js', 'everything.js']) cpSync(join(ROOT, 'test/support', name), consumer.path(name));
});
afterAll(() => consumer?.remove());

it.each(['busyWorld', 'everything'])('%s goes on from its bytes in another process, as a module and as CommonJS', (name) => {
  consumer.write(
    'write.js',
    `import { writeFileSync } from 'node:fs';
    import { saveScene, serialize } from 'tautline/scene';
    import { everything } from './everything.js';
    import { busyWorld, follow, logEvents } from './history.js';
    const world = ${name}();
    const log = logEvents(world);
    writeFileSync('world.taut', serialize(world));
    writeFileSync('world.yaml', saveScene(world));
    console.log(JSON.stringify(follow(world, log, 150)));`,
  );
  const read = (scene) => `
    Promise.all([import('node:fs'), import('./history.js'), ${scene}]).then(([fs, { follow, logEvents }, { deserialize, loadScene, saveScene }]) => {
      fs.writeFileSync('again.yaml', saveScene(loadScene(fs.readFileSync('world.yaml'))));
      const world = deserialize(fs.readFileSync('world.taut'));
      console.log(JSON.stringify(follow(world, logEvents(world), 150)));
    });`;
  consumer.write('read.js', read("import('tautline/scene')"));
  consumer.write('read.cjs', read("require('tautline/scene')"));
  const original = JSON.parse(consumer.node('write.js'));
  for (const reader of ['read.js', 'read.cjs']) {
    expect(JSON.parse(consumer.node(reader))).toEqual(original);
    expect(readFileSync(consumer.path('again.yaml'), 'utf8')).toBe(readFileSync(consumer.path('world.yaml'), 'utf8'));
  }
});
