// A distance joint holds nothing. Its one axis runs from one anchor to the other, and its other five measure and exert nothing.
import { least } from '../../math/scalar';
import { addScaled, dot, lengthOf, scale, sub, vector, zero } from '../../math/vector';
import { ALONG_N } from '../../state/joint';
import { LiveJoint } from './records';

/** Metres. Nearer anchors give no direction. */
const TOUCHING: f32 = 1e-9;

/** Its force acts along the line of its anchors, so the arm of `a` can end at its own. */
export function placeDistance(live: LiveJoint, separation: v128): void {
  const length = lengthOf(separation);
  live.armA = sub(live.armA, separation);
  for (let index = 0; index < 6; index++) {
    const axis = live.axis(index);
    axis.set(zero(), zero());
    axis.position = 0;
    axis.norm = 1;
  }
  live.axis(ALONG_N).linear = length > TOUCHING ? scale(separation, 1 / length) : vector(1, 0, 0);
  live.axis(ALONG_N).position = length;
}

/** What the sideways part of its anchors' relative displacement adds to its length, by Pythagoras. It is at most `cap` times that length. */
export function findDistanceSecondOrder(live: LiveJoint, slide: v128, cap: f32): void {
  const axis = live.axis(ALONG_N);
  const along = dot(axis.linear, slide);
  const across = addScaled(slide, axis.linear, -along);
  const reach = abs((axis.position as f32) + along);
  const squared = dot(across, across);
  live.secondOrderLinear = scale(axis.linear, least(squared / (sqrt(reach * reach + squared) + reach + TOUCHING), cap * (axis.position as f32)));
  live.secondOrderAngular = zero();
}
