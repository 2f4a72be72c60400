/** A 2D canvas that shows a rectangle as large as fits: `width` by `height` from the corner (`x`, `y`), in metres with y up. `area` is read at each frame. */
export function createView(canvas, area) {
  const context = canvas.getContext('2d');

  function placement() {
    const { x = 0, y = 0, width, height } = area;
    const scale = Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
    return { scale, left: (canvas.clientWidth - scale * width) / 2 - scale * x, bottom: (canvas.clientHeight + scale * height) / 2 + scale * y };
  }

  return {
    canvas,
    context,

    /** The size of a CSS pixel, in metres. */
    get pixel() {
      return 1 / placement().scale;
    },

    /** Starts a frame. Sizing the canvas here also catches a move to a screen of another density, which fires no resize. */
    clear() {
      const ratio = devicePixelRatio;
      const [columns, rows] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * ratio));
      if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
      context.reset();
      const { scale, left, bottom } = placement();
      context.setTransform(ratio * scale, 0, 0, -ratio * scale, ratio * left, ratio * bottom);
      context.lineCap = context.lineJoin = 'round';
    },

    /** Where a pointer event is, in metres. */
    toWorld({ offsetX, offsetY }) {
      const { scale, left, bottom } = placement();
      return { x: (offsetX - left) / scale, y: (bottom - offsetY) / scale };
    },
  };
}
