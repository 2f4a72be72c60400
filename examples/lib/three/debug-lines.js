import { BufferAttribute, LineBasicMaterial, LineSegments } from 'three';

/** The outlines that the world gives of itself. */
export function debugLinesView() {
  const object = new LineSegments(undefined, new LineBasicMaterial({ vertexColors: true, toneMapped: false }));
  object.frustumCulled = false;
  return {
    object,
    update(world) {
      const { positions, colors } = world.readDebugLines();
      // The number of lines changes from frame to frame, and a buffer cannot be resized.
      object.geometry.dispose();
      object.geometry.setAttribute('position', new BufferAttribute(positions, 3)).setAttribute('color', new BufferAttribute(colors, 3));
    },
  };
}
