# A motor turns a crank, and a rod drives a piston.
# Select "drive" in the panel to change its speed.

world: { ground: true }

bodies:
  - name: piston
    shape: { type: box, size: [0.8, 0.6, 0.6] }
    position: [3.8, 2, -0.2]
    mass: 2
    color: '#ff6b9a'
  - name: crank
    shape: { type: box, size: [1.2, 0.35, 0.2] }
    position: [0.4, 2, 0]
    mass: 2
    color: '#5cc8ff'
  - name: rod
    shape: { type: box, size: [3.2, 0.18, 0.1] }
    position: [2.3, 2, 0.2]
    mass: 1
  - &stand
    name: post
    type: static
    shape: { type: box, size: [0.4, 2.2, 0.3] }
    position: [0, 1.1, -0.3]
    color: '#8795b5'
  - <<: *stand
    name: bed
    shape: { type: box, size: [2.8, 1.68, 0.6] }
    position: [3, 0.84, -0.2]

joints:
  - name: drive
    type: hinge
    b: crank # with no "a", it holds to the world
    anchor: [0, 2, 0]
    axis: &z [0, 0, 1]
    motor: { mode: velocity, target: 3, maxEffort: 500 }
  - { type: hinge, a: crank, b: rod, anchor: [0.8, 2, 0.2], axis: *z }
  - { type: hinge, a: rod, b: piston, anchor: [3.8, 2, 0.2], axis: *z }
  - { type: slider, b: piston, anchor: [3.8, 2, -0.2], axis: [1, 0, 0] }
