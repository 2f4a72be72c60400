# A race down a slope of 20 degrees.
# Ice slides at g sin θ. A ball that rolls has only
# 5/7 of that, and the crate grips, as tan θ < 0.5.

world: { ground: true, frictionMix: min }

bodies:
  - name: ball
    shape: { type: sphere, radius: 0.3 }
    position: [-2.682, 2.912, 0]
    mass: 1
    color: '#ffb454'
  - &block
    name: ice
    shape: { type: box, size: [0.6, 0.6, 0.6] }
    position: [-2.682, 2.912, 1]
    quaternion: &tilt [0, 0, -0.17365, 0.98481]
    mass: 1
    friction: 0
    color: '#5cc8ff'
  - <<: *block # the same, but for these
    name: crate
    position: [-2.682, 2.912, -1]
    friction: 0.5 # try 0.3
    color: '#ff6b9a'
  - name: slope
    type: static
    shape: { type: box, size: [8, 0.2, 3.2] }
    position: [0, 1.51, 0]
    quaternion: *tilt
    color: '#8795b5'
  - name: wall
    type: static
    shape: { type: box, size: [0.3, 1, 3.2] }
    position: [7, 0.5, 0]
    color: '#8795b5'
