// CommonJS, so that every kind of program can load it. The caller brings the library.
module.exports = function hashOfScene({ sandbox, gridCloth, Quat }) {
  const { world } = sandbox();
  gridCloth(world, { columns: 8, rows: 8, origin: [-1, 3, -1], across: [2, 0, 0], down: [0, 0, 2], pinned: 'topCorners' });
  world.addBody({ type: 'static', shape: { type: 'box', size: [4, 0.5, 4] }, position: [0, 1, 0], quaternion: Quat.fromAxisAngle([0, 0, 1], 0.3) });
  for (let frame = 0; frame < 120; frame++) world.step(1 / 50);
  return world.hash();
};
