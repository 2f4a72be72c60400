// The attributes of each element, from MuJoCo's XML reference.

/** The attributes of one kind of element, each as a list with spaces. Any other is refused. */
export interface Vocabulary {
  /** They are read, or do not change the motion. */
  known: string;
  /** They are refused unless they are 0 or off. */
  unsupported?: string;
  /** They are refused whatever their value. */
  refused?: string;
}

export const ORIENTATIONS = ['quat', 'axisangle', 'xyaxes', 'zaxis', 'euler'];
const POSE = `pos ${ORIENTATIONS.join(' ')}`;

const actuator = (own: string, sites = 'site refsite'): Vocabulary => ({
  known:
    `name class group joint jointinparent tendon ${sites} cranksite slidersite cranklength gear armature damping ` +
    `ctrllimited ctrlrange forcelimited forcerange lengthrange interp user ${own}`,
  unsupported: 'delay nsample',
  refused: 'input velrange ffrange',
});

const equality = (own: string): Vocabulary => ({ known: `name class active solref solimp ${own}` });

export const EQUALITIES = {
  connect: equality('body1 body2 anchor site1 site2'),
  weld: equality('body1 body2 anchor relpose site1 site2 torquescale'),
  joint: equality('joint1 joint2 polycoef'),
  tendon: equality('tendon1 tendon2 polycoef'),
};

export const TENDON_PARTS = { joint: { known: 'joint coef' }, site: { known: 'site' }, geom: { known: 'geom sidesite' }, pulley: { known: 'divisor' } };

export const VOCABULARY = {
  mujoco: { known: 'model' },
  compiler: {
    known:
      'angle coordinate eulerseq autolimits inertiafromgeom inertiagrouprange settotalmass boundmass boundinertia balanceinertia ' +
      'meshdir texturedir assetdir strippath discardvisual fusestatic usethread saveinertial fitaabb convexhull exactmeshinertia conflict alignfree',
  },
  option: {
    known:
      'timestep gravity wind density viscosity magnetic impratio apirate integrator cone jacobian solver iterations tolerance ls_iterations ls_tolerance ' +
      'noslip_iterations noslip_tolerance ccd_iterations ccd_tolerance mpr_iterations mpr_tolerance sdf_iterations sdf_initpoints sleep_tolerance actuatorgroupdisable ' +
      // These act only with the flag "override".
      'o_margin o_solref o_solimp o_friction',
  },
  flag: {
    known:
      'constraint equality frictionloss limit contact passive spring damper gravity clampctrl actuation filterparent warmstart refsafe sensor ' +
      'midphase eulerdamp autoreset nativeccd island energy fwdinv invdiscrete multiccd diagexact sleep',
    unsupported: 'override',
  },
  default: { known: 'class' },
  worldbody: { known: '' },
  frame: { known: `name class childclass ${POSE}` },
  replicate: { known: 'count offset euler sep childclass' },
  key: { known: 'name time qpos qvel act ctrl mpos mquat' },
  body: { known: `name childclass ${POSE} mocap gravcomp user sleep simple` },
  inertial: { known: `${POSE} mass diaginertia fullinertia` },
  joint: {
    known:
      'name class type group pos axis limited range ref stiffness springref damping armature frictionloss actuatorfrclimited actuatorfrcrange user ' +
      'margin solreflimit solimplimit solreffriction solimpfriction springdamper actuatorgravcomp',
  },
  freejoint: { known: 'name group align' },
  geom: {
    known: `name class type size fromto ${POSE} mass density friction margin condim contype conaffinity priority group rgba material mesh hfield fitscale shellinertia fluidshape fluidcoef user gap solref solimp solmix`,
    unsupported: 'adhesion surfacevel',
  },
  site: { known: `name class type size fromto ${POSE} group rgba material user` },
  mesh: {
    known: 'name class content_type file vertex normal texcoord face refpos refquat scale smoothnormal maxhullvert inertia builtin params material',
  },
  hfield: { known: 'name content_type file nrow ncol size elevation' },
  tendon: {
    known:
      'name class group limited range stiffness springlength damping armature frictionloss actuatorfrclimited actuatorfrcrange ' +
      'margin solreflimit solimplimit solreffriction solimpfriction width material rgba user',
  },
  equality: { known: 'active solref solimp' },
  pair: { known: 'name class geom1 geom2 condim friction solref solimp margin gap', unsupported: 'solreffriction adhesion' },
  exclude: { known: 'name body1 body2' },
  motor: actuator(''),
  position: actuator('kp kv dampratio inheritrange timeconst'),
  intvelocity: actuator('kp kv dampratio inheritrange actlimited actrange'),
  damper: actuator('kv'),
  cylinder: actuator('timeconst area diameter bias'),
  muscle: actuator('timeconst tausmooth range force scale lmin lmax vmax fpmax fvmax', ''),
  velocity: actuator('kv'),
  general: actuator('dyntype gaintype biastype dynprm gainprm biasprm actdim actlimited actrange actearly body'),
  adhesion: { known: 'name class group body gain ctrlrange forcelimited forcerange interp user', unsupported: 'delay nsample' },
} satisfies Record<string, Vocabulary>;

/** These may have any length. No class gives them. */
export const LONG_ATTRIBUTES = 'user vertex normal texcoord face elevation qpos qvel act ctrl mpos mquat';
