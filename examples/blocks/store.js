import { nativeNamed, nativesOf } from './props.js';

/**
 * The store of a `BinIndex`, over a miniplex world. A prop is an entity with an `id`, a `look` and a `pose`. It has a `body` while it is loaded.
 * One that was `disturbed` outlives its body, with the `bin` that it was left in. Any other is dropped, and made again when it is needed.
 */
export function createStore(entities) {
  const byId = new Map();
  /** The ids that were left in each bin, so that listing one does not search them all. */
  const shelves = new Map();

  return {
    list(bin) {
      const undisturbed = nativesOf(bin).filter(({ id }) => !byId.get(id)?.disturbed);
      return [...undisturbed.map(({ id }) => id), ...(shelves.get(bin.join()) ?? [])];
    },

    create(id, world) {
      const entity = byId.get(id) ?? entities.add(nativeNamed(id));
      byId.set(id, entity);
      if (shelves.get(entity.bin)?.delete(id) && shelves.get(entity.bin).size === 0) shelves.delete(entity.bin);
      entities.removeComponent(entity, 'bin');
      entities.addComponent(entity, 'body', world.addBody({ ...entity.look, ...entity.pose, mass: 8, friction: 0.6, angularDamping: 1 }));
      return entity.body;
    },

    save(id, { position, quaternion, velocity, angularVelocity }, bin) {
      const entity = byId.get(id);
      if (!entity.disturbed) {
        entities.remove(entity);
        byId.delete(id);
        return;
      }
      entities.removeComponent(entity, 'body');
      entities.update(entity, { pose: { position, quaternion, velocity, angularVelocity }, bin: bin.join() });
      shelves.set(entity.bin, (shelves.get(entity.bin) ?? new Set()).add(id));
    },
  };
}
