import type { Body, Joint, Quat, Vec3, World } from '../../index';

/** A `<body>` of the model. */
export interface RobotBody {
  /** As the file has it. */
  readonly name: string | undefined;
  /** The index of its parent in {@link Robot.bodies}. The world is the first, and its own parent. */
  readonly parent: number;
  /** The body that moves it. One that has no joints shares that of its parent. */
  readonly body: Body;
  /** Kilograms, of itself alone. */
  readonly mass: number;
  /** In its own frame, in metres. */
  readonly centerOfMass: Vec3;
  /** Its principal moments, through its centre of mass, in kg·m². */
  readonly inertia: Vec3;
  /** The rotation of its principal axes, in its own frame. */
  readonly inertiaAxes: Quat;
  /** Where its frame now is in the world, in metres. */
  readonly position: Vec3;
  /** The rotation that its frame now has. */
  readonly quaternion: Quat;
}

/** A `<joint>` or a `<freejoint>`. */
export interface RobotJoint {
  /** As the file has it. */
  readonly name: string | undefined;
  /** As the file has it. */
  readonly type: 'hinge' | 'slide' | 'ball' | 'free';
  /** Where its numbers begin in {@link Robot.qpos}. */
  readonly qposIndex: number;
  /** Where its numbers begin in {@link Robot.qvel}. */
  readonly qvelIndex: number;
  /** Radians or metres. None if it is not limited. */
  readonly range: readonly [low: number, high: number] | undefined;
  /** The world's joint, whose position is its qpos less the file's `ref`. A free one has none. */
  readonly joint: Joint | undefined;
}

/** A `<fixed>` or a `<spatial>` tendon. */
export interface RobotTendon {
  /** As the file has it. */
  readonly name: string | undefined;
  /** Of its length. None if it is not limited. */
  readonly range: readonly [low: number, high: number] | undefined;
  /** In metres if it is spatial. That of a fixed one is the sum of `coef` × qpos. */
  readonly length: number;
  /** The change of its length, per second. */
  readonly speed: number;
}

/** An actuator. Its index is that of its number in {@link Robot.ctrl}. */
export interface RobotActuator {
  /** As the file has it. */
  readonly name: string | undefined;
  /** What it drives, if that is a joint. */
  readonly joint: RobotJoint | undefined;
  /** What it drives, if that is a tendon. */
  readonly tendon: RobotTendon | undefined;
  /** The place of its state in {@link Robot.act}, if it has one. */
  readonly actIndex: number | undefined;
  /** The position of what it drives, times its gear. It is 0 for a thruster. */
  readonly length: number;
  /** The same for speed, which a thruster has too. */
  readonly speed: number;
  /** Before its gear, for the present state and `ctrl`: MuJoCo's `actuator_force` after `mj_forward`. */
  readonly force: number;
  /** Its control is kept within this. None if it is not limited. */
  readonly ctrlRange: readonly [low: number, high: number] | undefined;
}

/** A `<site>`: a named frame on a body. */
export interface RobotSite {
  /** As the file has it. */
  readonly name: string | undefined;
  /** The index of its body in {@link Robot.bodies}. */
  readonly parent: number;
  /** Where it now is in the world, in metres. */
  readonly position: Vec3;
  /** The rotation that it now has. */
  readonly quaternion: Quat;
}

/** An element of `<sensor>`. */
export interface RobotSensor {
  /** As the file has it. */
  readonly name: string | undefined;
  /** Its tag, such as `'gyro'`. */
  readonly type: string;
  /** Where its numbers begin in {@link Robot.sensordata}. */
  readonly dataIndex: number;
  /** How many numbers it has. */
  readonly size: number;
  /** Those numbers, as a view of {@link Robot.sensordata}. */
  readonly data: Float64Array;
}

/** A `<key>`: a state that {@link Robot.reset} can start from. */
export interface RobotKeyframe {
  /** As the file has it. */
  readonly name: string | undefined;
  /** What a `<clock>` shows after that reset, in seconds. */
  readonly time: number;
}

/** A model in a world of its own. Its lists and arrays are in MuJoCo's order, and each array stays the same object. */
export interface Robot {
  /** It has the file's frame, with z up, and the file's timestep as its `fixedDt`. Nothing in it sleeps. */
  readonly world: World;
  /** As of the last `step`, `setState`, `reset` or `readState`. A free joint has x, y, z and then a quaternion as w, x, y, z, which is all that a ball joint has. */
  readonly qpos: Float64Array;
  /** The same for speeds. A free joint has the velocity of its body's origin along the world's axes, and then the spin along the body's own. */
  readonly qvel: Float64Array;
  /** One control for each actuator. Write to it before `step`. */
  readonly ctrl: Float64Array;
  /** The state of each actuator that has one, such as a muscle's activation. You may write to it. Snapshots of the world have it, and `setState` leaves it as it is. */
  readonly act: Float64Array;
  /** What the actuators exerted in the last step, for each number of `qvel`, in newtons or newton-metres: MuJoCo's `qfrc_actuator`. */
  readonly actuatorEfforts: Float64Array;
  /**
   * The numbers of all sensors, in SI units, as of the last `step`, `setState`, `reset` or `readState`. Accelerations and forces are those of the last timestep.
   * Nothing is measured until this, or a sensor's `data`, is first read.
   */
  readonly sensordata: Float64Array;
  /** What was approximated, each with its file and line. */
  readonly warnings: string[];
  /** The world, and then each `<body>`. */
  readonly bodies: readonly RobotBody[];
  /** Each joint. */
  readonly joints: readonly RobotJoint[];
  /** Each tendon. */
  readonly tendons: readonly RobotTendon[];
  /** Each actuator. */
  readonly actuators: readonly RobotActuator[];
  /** Each site. */
  readonly sites: readonly RobotSite[];
  /** Each sensor. */
  readonly sensors: readonly RobotSensor[];
  /** Each keyframe. */
  readonly keyframes: readonly RobotKeyframe[];
  /** Places every body. Default speeds: 0. A wrong length or a number out of range throws, and changes nothing. */
  setState(qpos: ArrayLike<number>, qvel?: ArrayLike<number>): void;
  /** Applies `ctrl` for `count` timesteps, and then fills `qpos` and `qvel`. Default: 1. */
  step(count?: number): void;
  /** Fills `qpos` and `qvel`, after you have moved, stepped or restored the world yourself. */
  readState(): void;
  /**
   * Puts it in the pose of the file, at rest and with no control or activation. The rest of the world stays as it is.
   *
   * @param keyframe - The name or the index of one to start from instead. It also places the mocap bodies.
   */
  reset(keyframe?: string | number): void;
}
