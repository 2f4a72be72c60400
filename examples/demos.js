const HINT_3D = 'Drag a thing to throw it, or the sky to orbit.';

// The gallery, the build, the pictures and the browser tests all read this list.
// `pictureTime` is the simulated second that the card's picture shows.
export const demos = [
  {
    folder: 'sandbox',
    title: 'Sandbox',
    summary: 'Up to 10,000 spheres, a chain and a cloth on elastic cords, drawn with three.js. Spheres are coloured by speed, and links by strain.',
    hint: HINT_3D,
    pictureTime: 5,
  },
  {
    folder: 'wrecking-ball',
    title: 'Wrecking ball',
    summary: 'Four tonnes on a 40 kg chain swing through a wall of loose bricks. The chain keeps its length, and bricks fade as they fall asleep.',
    hint: HINT_3D,
    pictureTime: 1.95,
  },
  {
    folder: 'towers',
    title: 'Towers and mass ratios',
    summary: 'Towers of 10, 20 and 40 boxes, and boxes that carry 100 and 1,000 times their own mass, at default settings. Knock them down.',
    hint: HINT_3D,
    pictureTime: 0.45,
  },
  {
    folder: 'ragdolls',
    title: 'Ragdolls',
    summary: 'Ragdolls tumble down a flight of stairs, on ball joints and hinges with human limits. Drag one by any limb, or throw more.',
    hint: HINT_3D,
    pictureTime: 1.35,
  },
  {
    folder: 'quadruped',
    title: 'Quadruped',
    summary: 'A robot trots on twelve motors and a scripted gait. Only the friction of its feet moves it. Set its speed, and steer.',
    hint: 'Steer it from the panel, or drag it.',
    pictureTime: 1.15,
  },
  {
    folder: 'robot-arm',
    title: 'Robot arm',
    summary: 'An arm on position motors follows the pointer, and knocks over what is in its way. Weaken the motors, and it gives way.',
    hint: 'Point or tap where the arm should reach.',
    pictureTime: 1.35,
  },
  {
    folder: 'bridge',
    title: 'Plank bridge',
    summary: 'A truck of two tonnes drives over planks of 20 kg on hinges. Read the force in the hinges, and load the truck until they break.',
    hint: 'Raise the load in the panel until the bridge breaks.',
    pictureTime: 4,
  },
  {
    folder: 'pendulums',
    title: 'Pendulums and cloth',
    summary: "A pendulum wave, a double pendulum, Newton's cradle, a light chain that holds a tonne, and a curtain, on a 2D canvas.",
    hint: 'Drag any weight, or the curtain.',
    pictureTime: 4.9,
  },
];
