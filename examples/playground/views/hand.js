import { Vec3 } from 'tautline';
import { heldPointOf, isLoose, pickLoose, spotOf } from '../../lib/pick.ts';
import { isScenery } from '../../lib/scenery.ts';
import * as actions from '../simulation/actions.js';

/** What a ray points at. One that misses by less than `radius` will do. It passes through the bodies in `ignored`. */
function pick(world, origin, direction, radius, ignored) {
  const options = { sensors: true, ignore: [null, ...ignored, ...world.bodies.filter(({ shape }) => shape.type === 'plane')] };
  return (
    pickLoose(world, origin, direction, radius, options) ??
    world.raycast(origin, direction, options) ??
    world.shapeCast({ type: 'sphere', radius }, origin, direction, options)
  );
}

/**
 * What the pointer holds things with, in either view. A press only selects. The first `moveTo` of what it returns takes
 * hold, and is recorded from there on. While the world runs it pulls by a spring. While it is paused it carries.
 */
export function createHand(player) {
  function pull(hit, id, options) {
    const grab = actions.grab(id, spotOf(hit), options);
    let isHeld = false;
    function move(point) {
      if (!isHeld) player.perform(grab);
      isHeld = true;
      player.perform(actions.pull(point));
    }
    return { point: heldPointOf(hit), move, release: () => isHeld && player.perform(actions.release) };
  }

  function carry({ object, point: start }, id) {
    const offset = object.position.sub(start);
    const move = (point) => object.removed || player.perform(actions.change(id, (thing) => (thing.position = point.add(offset))));
    return { point: start, move };
  }

  /** A view repeats its target at every frame, and may still hold on after a Run or a rewind. */
  function guard({ point, move, release }) {
    const { epoch } = player;
    let last;
    return {
      point,
      moveTo(target) {
        if (player.epoch === epoch && !last?.equals(target, 1e-9)) move((last = Vec3.from(target)));
      },
      release: () => player.epoch === epoch && release?.(),
    };
  }

  return {
    get ground() {
      return player.world.ground;
    },

    press(origin, direction, options) {
      if (player.isSeeking) return null;
      const pickPast = (ignored) => pick(player.world, origin, direction, options.radius, ignored);
      // The 2D view draws scenery behind the rest, wherever it is.
      const hit = (options.isFlat && pickPast(player.world.bodies.filter(isScenery))) || pickPast([]);
      if (!hit) return null;
      // What is fixed takes a second press, so that a drag on a floor moves the view.
      const canMove = isLoose(hit.object) || (player.paused && hit.object === player.selected?.thing);
      player.select(hit.object);
      return canMove ? guard((player.paused ? carry : pull)(hit, player.selected.id, options)) : null;
    },
  };
}
