name: tautline
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - gymnasium=1.2
  - numpy=2
  # Only for rollouts on Ray.
  - ray-core=2.52
  # Only for the tests.
  - imageio
  - mujoco-python=3
  - pytest=9
  - ruff
