// The kinds of sensor, from MuJoCo's XML reference.

/** What each measures, how many numbers it gives, and the other attributes that it has. */
export const SENSOR_KINDS = {
  touch: ['site', 1],
  accelerometer: ['site', 3],
  velocimeter: ['site', 3],
  gyro: ['site', 3],
  force: ['site', 3],
  torque: ['site', 3],
  magnetometer: ['site', 3],
  rangefinder: ['site', 1, 'camera data'],
  jointpos: ['joint', 1],
  jointvel: ['joint', 1],
  jointactuatorfrc: ['joint', 1],
  ballquat: ['joint', 4],
  ballangvel: ['joint', 3],
  jointlimitpos: ['joint', 1],
  jointlimitvel: ['joint', 1],
  jointlimitfrc: ['joint', 1],
  tendonpos: ['tendon', 1],
  tendonvel: ['tendon', 1],
  tendonactuatorfrc: ['tendon', 1],
  tendonlimitpos: ['tendon', 1],
  tendonlimitvel: ['tendon', 1],
  tendonlimitfrc: ['tendon', 1],
  actuatorpos: ['actuator', 1],
  actuatorvel: ['actuator', 1],
  actuatorfrc: ['actuator', 1],
  framepos: ['objname', 3, 'objtype reftype refname'],
  framequat: ['objname', 4, 'objtype reftype refname'],
  framexaxis: ['objname', 3, 'objtype reftype refname'],
  frameyaxis: ['objname', 3, 'objtype reftype refname'],
  framezaxis: ['objname', 3, 'objtype reftype refname'],
  framelinvel: ['objname', 3, 'objtype reftype refname'],
  frameangvel: ['objname', 3, 'objtype reftype refname'],
  framelinacc: ['objname', 3, 'objtype'],
  frameangacc: ['objname', 3, 'objtype'],
  insidesite: ['objname', 1, 'objtype site'],
  subtreecom: ['body', 3],
  subtreelinvel: ['body', 3],
  subtreeangmom: ['body', 3],
  clock: ['', 1],
  user: ['', 0, 'objtype objname datatype needstage dim'],
} as const satisfies Record<string, readonly [string, number, string?]>;

/** These keep their places in the data, where their sizes are known. */
export const LACKING_SENSORS = { camprojection: 2, distance: 1, normal: 3, fromto: 6, e_potential: 1, e_kinetic: 1, contact: 1, tactile: 0, plugin: 0 };

export type SensorType = keyof typeof SENSOR_KINDS;

export const SENSOR_TYPES = [...Object.keys(SENSOR_KINDS), ...Object.keys(LACKING_SENSORS)];
