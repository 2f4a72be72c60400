// The working data of a deformable in one batch, which the solvers in this folder share.
import { add, withoutW, wOf } from '../../math/vector';
import { Deformable } from '../../state/deformable';
import { nodeAt } from '../../state/node';

/** A deformable in a batch. */
@unmanaged
export class Cloth {
  deformable: Deformable;
  /** Four for each quad. */
  slots: usize;
  /** Quads: where each vertex would end the substep. w: inverse mass. */
  predictions: usize;
  /** Tether blocks, or 0 if it has no tether. */
  tethers: usize;
  /** The share of a tether's error that its vertex takes up. */
  tetherShare: f32;
  /** The places of its carried pins. */
  carried: usize;
  carriedEnd: usize;
  // Only a deformable with more than links has the arrays below. Each has a vector for each vertex, and a spare one.
  /** Each vertex's position at the start of the interval, relative to the leader. */
  starts: usize;
  /** Each vertex's predicted offset at the end of the substep. w: inverse mass. */
  moves: usize;
  /** Each vertex's slot. */
  vertexSlots: usize;
  /** For any use within one stage. It has room for a vector for each bend too. */
  spare: usize;
  /** A matrix for each vertex: the share of the air's relative velocity that the vertex takes on in a substep. 0 if the deformable has no drag. */
  drags: usize;
  /** The address of its SelfCollision record, if it collides with itself. */
  selfCollision: usize;
  /** The address of its SkinWork, if it has a skin. */
  skin: usize;
  next: Cloth | null;

  @inline
  startOf(vertex: i32): v128 {
    return v128.load(this.starts + (vertex << 4));
  }

  @inline
  moveOf(vertex: i32): v128 {
    return v128.load(this.moves + (vertex << 4));
  }

  @inline
  positionOf(vertex: i32): v128 {
    return withoutW(add(this.startOf(vertex), this.moveOf(vertex)));
  }

  @inline
  slotOf(vertex: i32): usize {
    return load<usize>(this.vertexSlots + (vertex << 2));
  }

  @inline
  inverseMassOf(vertex: i32): f32 {
    return nodeAt(this.deformable.nodeOf(vertex)).inverseMass;
  }

  /** Moves a vertex by `impulse`, whose w is 0, × its inverse mass. */
  @inline
  applyImpulse(vertex: i32, impulse: v128): void {
    const move = this.moveOf(vertex);
    v128.store(this.moves + (vertex << 4), add(move, f32x4.mul(impulse, f32x4.splat(wOf(move)))));
  }
}
