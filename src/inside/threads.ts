// A pool has its JoinPool under DOOR.
export type { JoinPool } from '../bridge/module';
export { DOOR } from '../world/door';
