// The attributes of each element, from MuJoCo's XML reference.
import type { Vocabulary } from './attributes';

export const ORIENTATIONS = ['quat', 'axisangle', 'xyaxes', 'zaxis', 'euler'];
const POSE = `pos ${ORIENTATIONS.join(' ')}`;

const actuator = (own: string): Vocabulary => ({
  known: `name class group joint gear ctrllimited ctrlrange forcelimited forcerange lengthrange user ${own}`,
  unsupported:
    'jointinparent tendon site refsite cranksite slidersite cranklength body dampratio timeconst dyntype actlimited actrange actdim actearly delay nsample armature damping',
});

export const VOCABULARY = {
  mujoco: { known: 'model' },
  compiler: {
    known:
      'angle coordinate eulerseq autolimits inertiafromgeom inertiagrouprange settotalmass boundmass boundinertia balanceinertia ' +
      'meshdir texturedir assetdir strippath discardvisual fusestatic usethread saveinertial fitaabb convexhull exactmeshinertia',
    unsupported: 'alignfree',
  },
  option: {
    known:
      'timestep gravity wind density viscosity magnetic apirate integrator cone jacobian solver iterations tolerance ls_iterations ls_tolerance ' +
      'noslip_iterations noslip_tolerance ccd_iterations ccd_tolerance mpr_iterations mpr_tolerance sdf_iterations sdf_initpoints sleep_tolerance',
    soft: 'impratio o_margin o_solref o_solimp',
    unsupported: 'o_friction actuatorgroupdisable',
  },
  flag: {
    known:
      'constraint equality frictionloss limit contact passive spring damper gravity clampctrl actuation filterparent warmstart refsafe sensor ' +
      'midphase eulerdamp autoreset nativeccd island energy fwdinv invdiscrete multiccd',
    soft: 'override sleep',
  },
  default: { known: 'class' },
  worldbody: { known: '' },
  frame: { known: `name childclass ${POSE}` },
  body: { known: `name childclass ${POSE} mocap gravcomp user sleep` },
  inertial: { known: `${POSE} mass diaginertia fullinertia` },
  joint: {
    known: 'name class type group pos axis limited range ref stiffness springref damping armature frictionloss actuatorfrclimited actuatorfrcrange user',
    soft: 'margin solreflimit solimplimit solreffriction solimpfriction',
    unsupported: 'springdamper actuatorgravcomp',
  },
  freejoint: { known: 'name group', unsupported: 'align' },
  geom: {
    known: `name class type size fromto ${POSE} mass density friction condim contype conaffinity group rgba material mesh hfield fitscale fluidcoef user`,
    soft: 'margin gap solref solimp solmix',
    unsupported: 'priority shellinertia fluidshape',
  },
  site: { known: `name class type size fromto ${POSE} group rgba material user` },
  exclude: { known: 'name body1 body2' },
  motor: actuator(''),
  position: actuator('kp kv inheritrange'),
  velocity: actuator('kv'),
  general: actuator('gaintype biastype gainprm biasprm dynprm'),
} satisfies Record<string, Vocabulary>;

export const ACTUATORS = ['motor', 'position', 'velocity', 'general'];
