// Small models with the joints that Gymnasium's tasks need.
const FLOOR = '<geom type="plane" size="9 9 1"/>';

const model = (bodies, joints, timestep = 0.005) => `<mujoco>
  <compiler angle="radian"/><option timestep="${timestep}"/>
  <worldbody>${bodies}</worldbody>
  <actuator>${joints.map((joint) => `<motor joint="${joint}" gear="5" ctrlrange="-1 1"/>`).join('')}</actuator>
</mujoco>`;

const cart = (poles) =>
  `<body><joint name="rail" type="slide" axis="1 0 0" range="-0.4 0.4"/><geom size="0.1" mass="2" contype="0" conaffinity="0"/>${poles}</body>`;
const pole = (height, inside) =>
  `<body pos="0 0 ${height}"><joint axis="0 1 0"/><geom type="capsule" fromto="0 0 0 0 0 0.7" size="0.02" mass="0.2" contype="0" conaffinity="0"/>${inside}</body>`;

const ARM = `
  <body><joint name="shoulder" damping="1" armature="0.5"/><geom type="capsule" fromto="0 0 0 0.15 0 0" size="0.02"/>
    <body pos="0.15 0 0"><joint name="elbow" damping="1" armature="0.5"/><geom type="capsule" fromto="0 0 0 0.1 0 0" size="0.02"/>
      <body name="fingertip" pos="0.1 0 0"/>
    </body>
  </body>
  <body name="target"><joint type="slide" axis="1 0 0"/><joint type="slide" axis="0 1 0"/><geom size="0.02" contype="0" conaffinity="0"/></body>`;

const puck = (name, position) =>
  `<body name="${name}" pos="${position}"><joint type="slide" axis="0 1 0"/><joint type="slide" axis="1 0 0"/><geom size="0.05"/></body>`;
const links = (count) =>
  count === 0
    ? '<body name="tips_arm" pos="0.1 0 0"/>'
    : `<body pos="0.1 0 0"><joint name="link${count}" damping="1" armature="0.1"/><geom size="0.02"/>${links(count - 1)}</body>`;

const EEL = `<body><joint type="slide" axis="1 0 0"/><joint type="slide" axis="0 1 0"/><joint/><geom size="0.05"/>${links(2)}</body>`;

const PLANAR = `${FLOOR}
  <body pos="0 0 1.1"><joint type="slide" axis="1 0 0"/><joint type="slide" axis="0 0 1" ref="1.1"/><joint axis="0 1 0"/>
    <geom type="capsule" fromto="0 0 0.2 0 0 -0.4" size="0.06" mass="4"/>
    <body name="shin" pos="0 0 -0.4"><joint name="knee" axis="0 1 0" range="-1 1" damping="0.5"/><geom type="capsule" fromto="0 0 0 0 0 -0.6" size="0.05" mass="2"/></body>
  </body>`;

/** A post of 3 kg with an arm of 1 kg on its top. Its foot of 2 kg is a body with no joint, and is `height` − 1.2 m above the floor. */
const post = (height) => `${FLOOR}
  <body name="post" pos="0 0 ${height}"><freejoint/><geom type="capsule" fromto="0 0 0 0 0 -0.9" size="0.05" mass="3"/>
    <body name="foot" pos="0 0 -1"><geom size="0.2" mass="2"/></body>
    <body name="arm" pos="0 0 0.2"><joint name="turn" damping="0.1"/><geom type="box" size="0.3 0.05 0.05" mass="1"/></body>
  </body>`;

export const postModel = (height) => model(post(height), ['turn']).replace('<actuator>', '<tendon><fixed><joint joint="turn" coef="-2"/></fixed></tendon>$&');

export const MODELS = {
  'InvertedPendulum-v5': model(cart(pole(0, '')), ['rail'], 0.02),
  'InvertedDoublePendulum-v5': model(cart(pole(0, pole(0.7, '<site pos="0 0 0.7"/>'))), ['rail'], 0.01),
  'Reacher-v5': model(ARM, ['shoulder', 'elbow']),
  'Pusher-v5': model(links(7) + puck('object', '1 0 -1') + puck('goal', '1 0 -2'), ['link7', 'link3']),
  'Swimmer-v5': model(EEL, ['link1']),
  'Hopper-v5': model(PLANAR, ['knee']),
  'Walker2d-v5': model(PLANAR, ['knee']),
  'HalfCheetah-v5': model(PLANAR, ['knee']),
  'Ant-v5': postModel(1.2).replace('pos="0 0 1.2"', 'pos="0 0 0.3" euler="0 1.5 0"'),
  'Humanoid-v5': postModel(1.22),
  'HumanoidStandup-v5': postModel(1.22),
};
