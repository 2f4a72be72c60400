import { opacityOf } from 'tautline/lua';
import { drawWorld } from '../../lib/canvas/draw.js';
import { createView } from '../../lib/canvas/view.js';
import { isDrag, reachOf } from '../../lib/press.ts';
import { drawBackdrop, drawRulers, drawVeil } from './backdrop.js';
import { boundsOf, boxOf, framedBy, shownScreenOf } from './framing.js';
import { outlineOf } from './selection.js';

/** Metres across the view. */
const [NARROWEST, WIDEST] = [1e-3, 1e9];

/** The world as seen along z, on a 2D canvas. */
export function createFlatView(canvas, run, hand) {
  const area = areaOf(run);
  const view = createView(canvas, area);
  /** `{ pointerId, start, at, grab, isDragged }` while a pointer is down. With no `grab`, it pans. */
  let drag;
  /** Until the user pans or zooms, the view follows the size of a script's screen. */
  let isMoved = false;

  function zoom(factor, about = { x: area.x + area.width / 2, y: area.y + area.height / 2 }) {
    isMoved = true;
    const scale = Math.min(Math.max(area.width / factor, NARROWEST), WIDEST) / area.width;
    Object.assign(area, {
      x: about.x + (area.x - about.x) * scale,
      y: about.y + (area.y - about.y) * scale,
      width: area.width * scale,
      height: area.height * scale,
    });
  }

  function take(event, at) {
    const { centre, size } = boundsOf(run.world);
    const radius = Math.max(1e-6, reachOf(event) * view.pixel);
    return hand.press([at.x, at.y, centre.z + size.z + 2 * radius + 1], [0, 0, -1], { radius, isFlat: true });
  }

  canvas.addEventListener('pointerdown', (event) => {
    if (drag) return;
    const at = view.toWorld(event);
    const isMain = event.button === 0 && !event.shiftKey;
    const grab = isMain && take(event, at);
    canvas.setPointerCapture(event.pointerId);
    // A script has its own use for the main button.
    if (isMain && !grab && run.script) return;
    drag = { pointerId: event.pointerId, start: event, at, grab, isDragged: false };
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    drag.isDragged ||= isDrag(drag.start, event);
    if (!drag.isDragged) return;
    canvas.style.cursor = drag.grab ? 'grabbing' : 'move';
    const { x, y } = view.toWorld(event);
    const [across, up] = [x - drag.at.x, y - drag.at.y];
    isMoved ||= !drag.grab;
    if (!drag.grab) return Object.assign(area, { x: area.x - across, y: area.y - up });
    const target = drag.grab.point.add([across, up]);
    drag.grab.moveTo({ ...target, y: Math.max(target.y, hand.ground ? hand.ground.height : -Infinity) });
  });
  canvas.addEventListener('lostpointercapture', ({ pointerId }) => {
    if (pointerId !== drag?.pointerId) return;
    if (drag.grab) drag.grab.release();
    drag = undefined;
    canvas.style.cursor = '';
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.0015 : 0.05)), view.toWorld(event));
  });

  return {
    zoom,
    toPlane: (event) => view.toWorld(event),
    centre: () => [area.x + area.width / 2, area.y + area.height / 2, 0],

    toPixels({ x, y }) {
      const corner = view.toWorld({ offsetX: 0, offsetY: 0 });
      return { x: (x - corner.x) / view.pixel, y: (corner.y - y) / view.pixel };
    },

    draw(current, selected) {
      run = current;
      if (canvas.clientWidth * canvas.clientHeight === 0) return;
      if (run.script && !isMoved) Object.assign(area, areaOf(run));
      view.clear();
      drawBackdrop(view, run);
      drawWorld(view, run.world, opacityOf);
      if (run.script) drawVeil(view, shownScreenOf(run));
      drawRulers(view, run);
      if (selected) drawSelection(view, outlineOf(selected));
    },
  };
}

function areaOf(run) {
  const { centre, size } = framedBy(run);
  const margin = run.script ? 0.08 * size.y : 0.25 * Math.max(size.x, size.y);
  const [width, height] = [size.x + margin, size.y + margin];
  return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
}

function drawSelection({ context, pixel }, points) {
  if (points.length === 0) return;
  const { centre, size } = boxOf(points);
  const [width, height] = [size.x + 8 * pixel, size.y + 8 * pixel];
  Object.assign(context, { strokeStyle: 'white', lineWidth: pixel });
  context.setLineDash([4 * pixel, 4 * pixel]);
  context.strokeRect(centre.x - width / 2, centre.y - height / 2, width, height);
}
