// All that the user does to a running world. Each is a function of the run, and is kept so that a rewind can repeat it.
// It finds things by their ids, because a script that is run again has new handles. One that throws has changed nothing.
import { grabAt } from '../../lib/pick.ts';

/** Marks an action as a change to the scene itself, which its text does not have. */
const edit = (action) => Object.assign(action, { isEdit: true });

/** `change(thing)` gets the thing with this id, or the world if there is no id. */
export const change = (id, change) => edit(({ world, roster }) => change(id ? roster.find(id) : world));

export const add = (build) => edit(({ world }) => build(world));

export const remove = (id) => edit(({ world, roster }) => world.remove(roster.find(id)));

/** With no `fromId`, it hangs from a point of the world at `anchor`. */
export const link = (fromId, toId, anchor) =>
  edit(({ world, roster }) => world.addConstraint(fromId ? roster.find(fromId) : null, roster.find(toId), fromId ? {} : { anchorA: anchor }));

/** The thing may have gone since it was pressed. `isFlat` says that it is a drag in the 2D view. */
export const grab =
  (id, spot, { radius, isFlat = false }) =>
  (run) => {
    run.grab?.release();
    // A joint may need the body to turn about another axis.
    run.isGrabFlat = isFlat && run.world.joints.length === 0;
    const thing = run.roster.find(id);
    run.grab = thing ? grabAt(run.world, thing, spot, radius) : null;
  };

export const pull = (point) => (run) => run.grab?.moveTo(point);

export function release(run) {
  run.grab?.release();
  run.grab = null;
}

export const input = (input) => (run) => (run.input = input);

export const resumeScript = ({ script }) => (script.paused = false);
