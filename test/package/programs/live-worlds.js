import { World } from 'tautline';

const worlds = [];
let refusal = 'none';
try {
  while (worlds.length < 2000) worlds.push(new World());
} catch (error) {
  refusal = String(error);
}
worlds.pop().dispose();
worlds.push(new World());
console.log(`${worlds.length} worlds, refusal: ${refusal}`);
