-- Integration
--
-- Two circles are thrown alike, side by side. The engine moves the blue one.
-- Your integrate() moves the orange one. The plot shows how far yours is off.
--
-- It starts as Euler's method, which takes the velocity as constant through a step.
-- After a time t that leaves it too high by g t dt / 2.
--
-- Try this:
--   1. Raise TICKS_PER_STEP to 2, 4 and 8. How does the error grow with the step?
--   2. Change the velocity before the position. What becomes of the error's sign?
--   3. Move by the mean of the old and the new velocity. Why is that exact here?
--      What error is left is the engine's own.

-- Advances a state {x, y, x_vel, y_vel} by dt seconds. GRAVITY pulls towards greater y.
function integrate(state, dt)
  state.x = state.x + state.x_vel * dt
  state.y = state.y + state.y_vel * dt
  state.y_vel = state.y_vel + GRAVITY * dt
  return state
end

TICKS_PER_STEP = 1
THROW = {x = 2, y = 18, x_vel = 4, y_vel = -17}
APART = 2 -- metres from the engine's circle to yours

ERROR = 0 -- metres by which yours is too high, as last measured

local state, ticks

local function throw()
  set_object("engine", THROW)
  state = {x = THROW.x, y = THROW.y, x_vel = THROW.x_vel, y_vel = THROW.y_vel}
  ticks = 0
end

-- This runs after the engine has moved its circle, so both are at the same time.
function follow_state()
  ticks = ticks + 1
  if ticks % TICKS_PER_STEP == 0 then
    state = integrate(state, TICKS_PER_STEP * DT / 1000) or state -- DT is in milliseconds
    local engine = get_object("engine")
    ERROR = engine.y - state.y
    plot("error in height (m)", ERROR)
    plot("error across (m)", state.x - engine.x)
    show_text(string.format("Error in height: %.3f m", ERROR))
    if engine.y > THROW.y then throw() end
  end
  return {x = state.x + APART, y = state.y}
end

-- The engine leaves a static shape alone, so only your numbers move it.
add_shapes(
  {shape = "circle", name = "engine", x = THROW.x, y = THROW.y, r = 0.5, color = "#4da3ff"},
  {
    shape = "circle", name = "student", x = THROW.x + APART, y = THROW.y, r = 0.5, color = "#ff9f40",
    status = "static", collision = false, update_function = "follow_state",
  }
)
throw()
