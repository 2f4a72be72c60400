// The few things that the kernel asks of the bridge.

/** Memory has grown, so every view of it is detached. */
// @external('env', 'memoryGrew')
export declare function memoryGrew(): void;

/** Memory could not grow. Throws, and does not return. */
// @external('env', 'outOfMemory')
export declare function outOfMemory(): void;

// @external('env', 'assertionFailed')
declare function assertionFailed(file: usize, line: u32): void;

/** Reached only in the build with assertions. */
export function failAssertion(_message: string | null, file: string | null, line: u32, _column: u32): void {
  assertionFailed(changetype<usize>(file), line);
}
