import { World } from 'tautline';

// The worlds are kept, so that only dispose can give their memory back.
const worlds = [];
while (worlds.length < 400) {
  const world = new World();
  world.addParticle({ position: [0, 1, 0] });
  world.tick();
  world.dispose();
  worlds.push(world);
}
console.log(`made ${worlds.length}`);
