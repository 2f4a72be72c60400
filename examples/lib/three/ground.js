import { CanvasTexture, Mesh, MeshLambertMaterial, PlaneGeometry, RepeatWrapping, SRGBColorSpace } from 'three';

const SQUARES_A_SIDE = 200;

/** A checkered floor, shown while the world has a ground. It stays under `centre`, which may move. */
export function groundView(extent, centre) {
  const side = (SQUARES_A_SIDE * extent) / 8;
  // Rasterisers lose precision on triangles that reach far behind the camera, so the floor is cut up.
  const geometry = new PlaneGeometry(side, side, 20, 20).rotateX(-Math.PI / 2);
  const object = new Mesh(geometry, new MeshLambertMaterial({ map: checkers() }));
  object.receiveShadow = true;
  // It moves by whole repeats of its pattern, and so seems to stand still.
  const repeat = (2 * side) / SQUARES_A_SIDE;
  const snap = (coordinate) => repeat * Math.round(coordinate / repeat);
  return {
    object,
    update({ ground }) {
      object.visible = ground !== false;
      if (ground) object.position.set(snap(centre.x), ground.height, snap(centre.z));
    },
  };
}

function checkers() {
  const square = 256;
  const context = new OffscreenCanvas(2 * square, 2 * square).getContext('2d');
  context.fillStyle = '#56627f';
  context.fillRect(0, 0, 2 * square, 2 * square);
  context.fillStyle = '#66738f';
  for (const corner of [0, square]) context.fillRect(corner, corner, square, square);
  const texture = new CanvasTexture(context.canvas);
  texture.repeat.setScalar(SQUARES_A_SIDE / 2);
  return Object.assign(texture, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, colorSpace: SRGBColorSpace, anisotropy: 4 });
}
