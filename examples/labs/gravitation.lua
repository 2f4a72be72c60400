-- Universal gravitation
--
-- Every body pulls every other with the force G m1 m2 / r^2. Nothing else is needed
-- for orbits. At the speed sqrt(G M / r) an orbit is a circle, and below it an ellipse.
--
-- Try this:
--   1. Time an orbit on the plot of distances, and check Kepler's third law:
--      T = 2 pi sqrt(a^3 / (G M)), where a is half the long axis.
--   2. Raise the comet's speed until it never returns. Is that at sqrt(2)?
--   3. Change r ^ 2 to r ^ 2.1. Does the ellipse still close? What must potential()
--      become to keep the total energy level?
--   4. Give the outer planet a tenth of the sun's mass, and watch the sun.

G = 1 -- far above nature's, so that a year takes seconds
SUN_MASS = 100

-- The strength of the pull, in newtons, between two masses r metres apart.
function attraction(m1, m2, r)
  return G * m1 * m2 / r ^ 2
end

-- Their potential energy, in joules: minus the work that it takes to part them for good.
function potential(m1, m2, r)
  return -G * m1 * m2 / r
end

-- speed is a share of that for a circle. angle is where it starts, in radians.
PLANETS = {
  {name = "inner", mass = 0.001, distance = 2, speed = 1, angle = 0, r = 0.2, color = "#ff9f40"},
  {name = "comet", mass = 0.001, distance = 7, speed = 0.8, angle = PI, r = 0.15, color = "#b8f0ff"},
  {name = "outer", mass = 0.001, distance = 9, speed = 1, angle = PI / 2, r = 0.35, color = "#4da3ff"},
}
TRAIL = 60 -- dots behind each planet

GRAVITY = 0 -- no "down" in space

local names = {"sun"}
add_shape{shape = "circle", name = "sun", x = SCREEN_X / 2, y = SCREEN_Y / 2, r = 0.8, mass = SUN_MASS, color = "#ffd84d", update_function = "finish_tick"}

-- Returns an update function that leaves a dot now and then, and takes the oldest away.
local function trail()
  local dots, ticks = {}, 0
  return function(planet)
    ticks = ticks + 1
    if ticks % 6 ~= 0 then return end
    planet.color.a = 110
    table.insert(dots, add_shape{shape = "circle", x = planet.x, y = planet.y, r = 0.05, color = planet.color, status = "static", collision = false})
    if #dots > TRAIL then remove_object(table.remove(dots, 1)) end
  end
end

for _, planet in ipairs(PLANETS) do
  local cos, sin = math.cos(planet.angle), math.sin(planet.angle)
  local speed = planet.speed * math.sqrt(G * SUN_MASS / planet.distance)
  add_shape{
    shape = "circle", name = planet.name, r = planet.r, mass = planet.mass, color = planet.color,
    x = SCREEN_X / 2 + planet.distance * cos, y = SCREEN_Y / 2 + planet.distance * sin,
    x_vel = speed * sin, y_vel = -speed * cos,
    update_function = {"finish_tick", trail()},
  }
  table.insert(names, planet.name)
end

-- Calls visit(a, b, r) for each pair of bodies, and returns the bodies.
local function each_pair(visit)
  local bodies = {}
  for _, name in ipairs(names) do bodies[#bodies + 1] = get_object(name) end
  for i = 1, #bodies do
    for j = i + 1, #bodies do
      local a, b = bodies[i], bodies[j]
      visit(a, b, math.sqrt((b.x - a.x) ^ 2 + (b.y - a.y) ^ 2))
    end
  end
  return bodies
end

local function half_kick(a, b, r)
  local impulse = attraction(a.mass, b.mass, r) / FPS / 2
  local x, y = impulse * (b.x - a.x) / r, impulse * (b.y - a.y) / r
  apply_impulse(a, x, y)
  apply_impulse(b, -x, -y) -- Newton's third law
end

local function measure()
  local kinetic, stored = 0, 0
  local bodies = each_pair(function(a, b, r)
    stored = stored + potential(a.mass, b.mass, r)
    if a.name == "sun" then plot("distance (m), " .. b.name, r) end
  end)
  for _, body in ipairs(bodies) do kinetic = kinetic + body.mass * (body.x_vel ^ 2 + body.y_vel ^ 2) / 2 end
  plot("energy (J), kinetic", kinetic)
  plot("energy (J), potential", stored)
  plot("energy (J), total", kinetic + stored)
end

-- Half of a tick's pull comes as a kick before the bodies move, and half after. That is the
-- leapfrog method, which keeps the energy. A force held through the tick would spiral outwards.
local is_half_done = false

function update()
  if PAUSED then return end
  each_pair(half_kick)
  is_half_done = true
end

-- Every body calls this once all have moved, so it goes on if one is removed.
function finish_tick()
  if not is_half_done then return end
  is_half_done = false
  each_pair(half_kick)
  measure()
end

measure()
