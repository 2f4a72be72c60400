# A pendulum, and a weight on a spring.
# Change a number, and press Ctrl+Enter.
# Units are metres, kilograms and seconds. y is up.
# Small swings take 2π √(length / g),
# and a bounce takes 2π √(mass / k).

world:
  gravity: [0, -9.81]
  damping: 0 # try 0.3, and watch the energy
  sleep: false

particles:
  - name: pivot
    position: [0, &length 2] # the length: try 0.5
    pinned: true
  - name: bob
    position: [0, 0]
    velocity: [1.5, 0] # the push that starts it
    radius: 0.2
    mass: 1 # does the period depend on it?
    color: '#ffb454'
  - name: weight
    position: [3, 0.6]
    radius: 0.25
    mass: 2
    color: '#5cc8ff'
  - { name: hook, position: [3, 2], pinned: true }

constraints:
  - { name: rod, a: pivot, b: bob, restLength: *length }
  - name: spring
    a: hook
    b: weight
    restLength: 1.4
    compliance: 0.025 # metres per newton: 1 / k
