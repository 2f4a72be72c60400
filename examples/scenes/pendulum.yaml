# A pendulum, and a weight on a spring.
# Change a number, and press Ctrl+Enter.
# Units are metres, kilograms and seconds. y is up.

world:
  gravity: [0, -9.81]
  damping: 0 # try 0.3, and watch the energy
  sleep: false

particles:
  - name: bob
    position: [1.2, 2.4]
    radius: 0.2
    mass: 1 # does the period depend on it?
    color: '#ffb454'
  - name: weight
    position: [3.5, 2.6]
    radius: 0.25
    mass: 2
    color: '#5cc8ff'
  - { name: pivot, position: [0, 4], pinned: true }
  - { name: hook, position: [3.5, 4], pinned: true }

constraints:
  - { name: rod, a: pivot, b: bob }
  - name: spring
    a: hook
    b: weight
    compliance: 0.025 # metres per newton: 1 / k
