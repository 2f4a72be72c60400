// The gallery, the build, the pictures and the browser tests all read this list.
// `pictureTime` is the simulated second that the card's picture shows.
export const demos = [
  {
    folder: 'sandbox',
    title: 'Sandbox',
    summary: 'Up to 10,000 spheres, a chain and a cloth on elastic cords, drawn with three.js. Spheres are coloured by speed, and links by strain.',
    hint: 'Drag to orbit, scroll to zoom.',
    pictureTime: 5,
  },
  {
    folder: 'pendulums',
    title: 'Pendulums and cloth',
    summary: "A pendulum wave, a double pendulum, Newton's cradle, a light chain that holds a tonne, and a curtain, on a 2D canvas.",
    hint: 'Drag any weight, or the curtain.',
    pictureTime: 4.9,
  },
];
