import { CanvasTexture, Sprite, SpriteMaterial, SRGBColorSpace } from 'three';

/** Pixels. */
const [WIDTH, HEIGHT] = [256, 64];

const materials = new Map();

/** Text that floats above a body whose `userData` is `{ label }`. `height` is that of a line, in metres. */
export function labelView(body, height) {
  const object = new Sprite(materialOf(body.userData.label));
  object.scale.set((height * WIDTH) / HEIGHT, height, 1);
  // Distance falls by a metre for each metre that a far point descends, so this is the top of the body.
  const far = 1000;
  const lift = far - body.distanceTo(body.position.add([0, far])) + height;
  return { object, update: () => object.position.copy(body.renderPosition.add([0, lift])) };
}

function materialOf(text) {
  if (!materials.has(text)) {
    const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
    Object.assign(context, { font: `600 ${0.75 * HEIGHT}px system-ui, sans-serif`, fillStyle: 'white', textAlign: 'center', textBaseline: 'middle' });
    context.fillText(text, WIDTH / 2, HEIGHT / 2, WIDTH);
    const map = Object.assign(new CanvasTexture(context.canvas), { colorSpace: SRGBColorSpace });
    materials.set(text, new SpriteMaterial({ map, fog: false, depthWrite: false }));
  }
  return materials.get(text);
}
