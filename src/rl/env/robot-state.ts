import type { Robot } from '../robot/types';

/** Notes what a robot keeps outside its world, and returns what puts that back once the world has been restored. */
export function restorerOf(robot: Robot): () => void {
  const arrays = [robot.qpos, robot.qvel, robot.ctrl, robot.act, robot.actuatorEfforts].map((live) => ({ live, first: live.slice() }));
  return () => {
    for (const { live, first } of arrays) live.set(first);
    if (robot.sensors.length === 0) return;
    // An acceleration is the change between two readings, so the first still has the last episode in it.
    robot.readState();
    robot.readState();
  };
}
