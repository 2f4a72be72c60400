# Builders make things of many parts. Drag any of them.

world: { ground: true }

bodies:
  - name: ball
    shape: { type: sphere, radius: 0.35 }
    position: [0.2, 4, 0]
    mass: 2
    color: '#ffb454'

build:
  - builder: gridCloth
    name: trampoline
    origin: [-1.2, 1.6, -1.2]
    across: [2.4, 0, 0]
    down: [0, 0, 2.4]
    columns: 16
    rows: 16
    pinned: corners
    compliance: 0.002
    color: '#5cc8ff'
  - builder: softCube
    name: jelly
    position: [2.6, 2.5, 0]
    size: 1
    color: '#7ddf8a'
  - builder: chain
    name: rope
    from: [-2.8, 4, 0]
    to: [-0.8, 4, 0.8]
    count: 14
    radius: 0.07
    color: '#ff6b9a'
  - builder: ragdoll
    name: figure
    position: [0.6, 0.5, 2.2]
    color: '#c792ea'
