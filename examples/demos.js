import { examples } from './playground/examples.js';

const HINT_3D = 'Drag a thing to throw it, or the sky to orbit.';

// The gallery, the build, the pictures and the browser tests all read this list.
// `pictureTime` is the simulated second that the card's picture shows, and `pictureButton` is pressed at the start.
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
    folder: 'marble-run',
    title: 'Marble run',
    summary: 'Marbles, barrels, dice and rocks run down a spiral of triangles into a bowl. The barrels are cylinders, and the dice and rocks are convex hulls.',
    hint: HINT_3D,
    pictureTime: 4,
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
    folder: 'training',
    title: 'Learning to walk',
    summary: 'A robot walks by a policy that random search found. Train another from scratch, on worker threads, and watch its learning curve rise.',
    hint: 'Train it from scratch, or drag it off its stride.',
    pictureTime: 3,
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
    folder: 'obstacle-course',
    title: 'Obstacle course',
    summary: 'A character climbs stairs, rides a lift, a boat and a cart, pushes crates, swings on a rope and walks round a planet.',
    hint: 'Walk with the arrow keys or WASD. C crouches. Space jumps, and holds the rope.',
    pictureTime: 1.6,
  },
  {
    folder: 'driving',
    title: 'Driving',
    summary: 'A kart, a car and a truck with default settings drive over hills, ramps, loose crates and a rope bridge.',
    hint: 'Drive with the arrow keys or WASD. Space is the handbrake.',
    pictureTime: 2.9,
  },
  {
    folder: 'flag',
    title: 'Flag',
    summary: 'A silk flag of 130 grams flies in a gusting wind. Drop the wind, and it hangs in folds from its pole.',
    hint: 'Set the wind in the panel, or drag the flag.',
    pictureTime: 3,
  },
  {
    folder: 'curtain',
    title: 'Tearing curtain',
    summary: 'A canvas curtain tears where it is pulled too hard. Each piece keeps its part of the pattern.',
    hint: 'Drag the curtain to tear it.',
    pictureTime: 1.5,
    pictureButton: 'rip it',
  },
  {
    folder: 'cape',
    title: 'Cape',
    summary: "A cape hangs from a runner's shoulders. The air lifts it, and when the runner slows it falls against back and legs.",
    hint: "Set the runner's speed in the panel, or drag the cape.",
    pictureTime: 5.9,
  },
  {
    folder: 'knockdown',
    title: 'Knockdown',
    summary: 'A figure in a skinned skirt and cape runs on the motors of a ragdoll. A light ball makes it stagger, a heavy one knocks it down, and it gets up.',
    hint: 'Run with the arrow keys or WASD. Space throws a heavy ball, and B a light one. Or drag the figure.',
    pictureTime: 2.2,
  },
  {
    folder: 'jelly',
    title: 'Jelly',
    summary: 'Cubes of jelly tumble down steps and keep their volume. The ring is a three.js torus, filled with air.',
    hint: HINT_3D,
    pictureTime: 0.5,
  },
  {
    folder: 'octopus',
    title: 'Rubber octopus',
    summary: 'A model of 18,000 triangles is filled with a few hundred particles of rubber. Pick it up by an arm, and throw it at the blocks.',
    hint: HINT_3D,
    pictureTime: 0.5,
  },
  {
    folder: 'winch',
    title: 'Crane and winch',
    summary: 'A winch reels in a steel cable, which runs over a pulley and lifts two tonnes. Read the tension, and change the load.',
    hint: 'Work the winch from the panel, or swing the load.',
    pictureTime: 3,
  },
  {
    folder: 'rope-bridge',
    title: 'Rope bridge',
    summary: 'A boulder rolls over slats that are lashed to two ropes and slung from two more. Shake the bridge, or cut a rope.',
    hint: 'Drag a rope to shake the bridge.',
    pictureTime: 3.5,
  },
  {
    folder: 'goal',
    title: 'Goal net',
    summary: 'A net stops footballs at up to 160 km/h, at which they travel more than three times their own width in a tick.',
    hint: 'Set the speed of the shots in the panel, or throw a ball.',
    pictureTime: 3.02,
  },
  {
    folder: 'blocks',
    title: 'Endless blocks',
    summary: 'Roll a ball over block terrain with no end, and dig and build. Only the lit bins are loaded, and what you knock over stays where it fell.',
    hint: 'Roll with the arrows or WASD, and jump with space. Click to dig, or right-click to build.',
    pictureTime: 3,
  },
  {
    folder: 'heightmap',
    title: 'Heightmap',
    summary:
      'Hills from a table of heights, as a height field. The rings are a custom shape, from one line of signed distance, and tumble among boxes, balls and a cloth.',
    hint: HINT_3D,
    pictureTime: 1.3,
  },
  {
    folder: 'pendulums',
    title: 'Pendulums and cloth',
    summary: "A pendulum wave, a double pendulum, Newton's cradle, a light chain that holds a tonne, and a curtain, on a 2D canvas.",
    hint: 'Drag any weight, or the curtain.',
    pictureTime: 4.9,
  },
];

/** The gallery. `section` is the id of the part of its page that a card is in. */
export const cards = [
  ...demos.map((demo) => ({ ...demo, section: 'demos', id: demo.folder, address: `${demo.folder}/`, picture: `${demo.folder}/picture.jpg` })),
  ...examples.map((example) => ({
    ...example,
    section: 'playground',
    title: example.path.startsWith('labs/') ? `Lab: ${example.title}` : example.title,
    address: `playground/?example=${example.id}`,
    picture: `playground/pictures/${example.id}.jpg`,
  })),
];
