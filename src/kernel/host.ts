// The few things that the kernel asks of the bridge.
import { Collider } from './state/collider';
import { Lap } from './state/counts';
import { Job } from './state/threads';

/** Memory has grown, so every view of it is detached. */
// @external('env', 'memoryGrew')
export declare function memoryGrew(): void;

/** Memory could not grow. Throws, and does not return. */
// @external('env', 'outOfMemory')
export declare function outOfMemory(): void;

/** The signed distance of a custom shape, at a point in its frame. It is Infinity if the shape has none, or fails. */
// @external('env', 'distanceInside')
export declare function distanceInside(shape: Collider, u: f64, v: f64, w: f64): f64;

/** Returns a Choice. */
// @external('env', 'chooseCollider')
export declare function chooseCollider(first: Collider, second: Collider): i32;

/** Runs the one that was chosen, which calls `addBox` and `addContact`. */
// @external('env', 'runCollider')
export declare function runCollider(view: usize, margin: f32): void;

// @external('env', 'lap')
export declare function lap(moment: Lap): void;

/** The caller's included. */
// @external('env', 'countThreads')
export declare function countThreads(): i32;

/** Has some thread call `runPart` for each part, and returns when all are done. */
// @external('env', 'fork')
export declare function fork(job: Job, parts: i32, pages: i32): void;

// @external('env', 'assertionFailed')
declare function assertionFailed(file: usize, line: u32): void;

/** Reached only in the build with assertions. */
export function failAssertion(_message: string | null, file: string | null, line: u32, _column: u32): void {
  assertionFailed(changetype<usize>(file), line);
}
