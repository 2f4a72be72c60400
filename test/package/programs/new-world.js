import { World } from 'tautline';

try {
  const world = new World();
  world.tick();
  console.log(`ran ${world.tickCount} tick`);
} catch (error) {
  console.log(`imported, then: ${error.message}`);
}
