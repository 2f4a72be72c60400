-- Integration
--
-- Two circles are thrown alike, side by side. The engine moves the blue one.
-- Your integrate() moves the orange one.
-- The plots show how far each is from the exact flight,
-- y = y0 + v0 t + g t^2 / 2.
--
-- It starts as Euler's method, which takes the velocity as constant through a step.
-- After a time t that leaves it too high by g t dt / 2.
--
-- Try this:
--   1. Raise TICKS_PER_STEP to 2, 4 and 8. How does the error grow with the step?
--   2. Change the velocity before the position. What becomes of the error's sign?
--   3. Move by the mean of the old and the new velocity. Why is that exact here?
--   4. The engine changes the velocity first, in several steps a tick. From its error, how many?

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

local state, exact, ticks

local function copy(of)
  return {x = of.x, y = of.y, x_vel = of.x_vel, y_vel = of.y_vel}
end

local function show_state()
  set_object("student", {x = state.x + APART, y = state.y, x_vel = state.x_vel, y_vel = state.y_vel})
end

local function throw()
  if get_object("engine") then set_object("engine", THROW) end
  state, exact, ticks = copy(THROW), copy(THROW), 0
end

local function measure()
  ERROR = exact.y - state.y
  plot("error in height (m)", ERROR)
  plot("error across (m)", state.x - exact.x)
  local engine = get_object("engine")
  if engine then plot("engine's error in height (m)", exact.y - engine.y) end
  show_text(string.format("Error in height: %.3f m", ERROR))
end

-- This runs after the engine has moved its circle, so all are at the same time.
function follow_state()
  local tick = 1 / FPS -- seconds
  -- Tick by tick, the formula stays exact if GRAVITY is changed in flight.
  exact.x = exact.x + exact.x_vel * tick
  exact.y = exact.y + exact.y_vel * tick + GRAVITY * tick ^ 2 / 2
  exact.y_vel = exact.y_vel + GRAVITY * tick
  ticks = ticks + 1
  if ticks % TICKS_PER_STEP == 0 then
    state = integrate(state, TICKS_PER_STEP * tick) or state
    if exact.y > THROW.y then throw() end
    measure()
  end
  show_state()
end

-- No force acts on a kinematic shape, so its place and its speed are your numbers alone.
add_shapes(
  {shape = "circle", name = "engine", x = THROW.x, y = THROW.y, r = 0.5, color = "#4da3ff"},
  {
    shape = "circle", name = "student", x = THROW.x + APART, y = THROW.y, r = 0.5, color = "#ff9f40",
    status = "kinematic", collision = false, update_function = "follow_state",
  }
)
throw()
show_state()
measure()
