import { Vec3 } from 'tautline';
import { BoxGeometry, CanvasTexture, CylinderGeometry, MeshStandardMaterial, PlaneGeometry, SphereGeometry, SRGBColorSpace } from 'three';

/** Metres. A plane is endless, and this much of it is drawn. */
const PLANE_SIDE = 100;
/** Round a sphere or a tube. They share it, so that a capsule has no seam. */
const SEGMENTS = 24;
/** Pixels along a pattern. */
const SIDE = 128;

const solid = (geometry, map = null) => ({ geometry, material: new MeshStandardMaterial({ roughness: 0.55, map }) });
const sphere = new SphereGeometry(1, SEGMENTS, SEGMENTS / 2);

// Dark edges tell a box from its neighbours, and dark quarters show that a ball turns.
const BOX = solid(
  new BoxGeometry(),
  pattern((context) => context.strokeRect(0, 0, SIDE, SIDE)),
);
const BALL = solid(
  sphere,
  pattern((context) => [0, SIDE / 2].forEach((corner) => context.fillRect(corner, corner, SIDE / 2, SIDE / 2))),
);
const CAP = solid(sphere);
const TUBE = solid(new CylinderGeometry(1, 1, 1, SEGMENTS, 1, true));
const SHEET = solid(new PlaneGeometry().rotateX(-Math.PI / 2));

const PIECES = {
  sphere: ({ radius }) => [{ solid: BALL, scale: [radius, radius, radius] }],
  box: ({ size }) => [{ solid: BOX, scale: Vec3.from(size).toArray() }],
  capsule: ({ radius, length }) => [
    { solid: TUBE, scale: [radius, length, radius] },
    ...[-length / 2, length / 2].map((y) => ({ solid: CAP, scale: [radius, radius, radius], y })),
  ],
  plane: () => [{ solid: SHEET, scale: [PLANE_SIDE, 1, PLANE_SIDE] }],
  custom: ({ name }, customSolids) => (customSolids[name] ? [{ solid: customSolids[name], scale: [1, 1, 1] }] : []),
};

/** The unit solids that make a shape: each is scaled by `scale`, and then raised by `y`. A custom shape has the one of its name, or none. */
export function piecesOf(shape, customSolids) {
  return PIECES[shape.type](shape, customSolids);
}

/** Grey on white, which the body's colour then tints. */
function pattern(paint) {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, SIDE, SIDE);
  paint(Object.assign(context, { fillStyle: '#bbb', strokeStyle: '#aaa', lineWidth: 6 }));
  return Object.assign(new CanvasTexture(context.canvas), { colorSpace: SRGBColorSpace });
}
