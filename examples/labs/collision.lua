-- Collisions
--
-- In each lane two balls meet head on. Your predict() says how they will part, and
-- a white dot sets off from each ball at that velocity. If you are right, it stays on it.
--
-- Two facts decide a collision:
--   momentum is kept:      m1 v1 + m2 v2 = m1 u1 + m2 u2
--   the elasticity is e:   v2 - v1 = e (u1 - u2)
--
-- R starts again.
--
-- Try this:
--   1. Read the plots. Which lanes keep their momentum, and which their energy?
--   2. Make the masses equal. Then make one a thousand times the other.
--   3. Show that the energy lost is (1 - e^2) (u1 - u2)^2 m1 m2 / (2 (m1 + m2)).

-- From the masses and the velocities before, returns the two velocities after.
function predict(m1, u1, m2, u2, e)
  local centre = (m1 * u1 + m2 * u2) / (m1 + m2) -- the velocity of the centre of mass
  return centre - e * (u1 - centre), centre - e * (u2 - centre)
end

LEFT = {mass = 2, x = 3, x_vel = 3} -- kilograms, metres, metres a second
RIGHT = {mass = 1, x = 14, x_vel = -1.5}
ELASTICITIES = {1, 0.5, 0} -- one for each lane
DURATION = 5 -- seconds until it starts again

GRAVITY = 0

local shapes, time = {}, 0

local function add(shape)
  shapes[#shapes + 1] = add_shape(shape)
  return shapes[#shapes]
end

local function add_dot(ball, x_vel)
  add{shape = "circle", name = "dot of " .. ball.name, x = ball.x, y = ball.y, r = 0.15, x_vel = x_vel, status = "kinematic", collision = false}
end

local function measure(lane)
  local a, b = get_object(lane.left), get_object(lane.right)
  if not (a and b) then return end
  plot("momentum, " .. lane.label, a.mass * a.x_vel + b.mass * b.x_vel)
  plot("energy, " .. lane.label, (a.mass * a.x_vel ^ 2 + b.mass * b.x_vel ^ 2) / 2)
end

local function add_lane(number, e)
  local y = SCREEN_Y * number / (#ELASTICITIES + 1)
  local function add_ball(side, start, color, on_collision, after_tick)
    return add{
      shape = "circle", name = side .. " " .. number, x = start.x, y = y, r = 0.8, x_vel = start.x_vel,
      mass = start.mass, elasticity = e, friction = 0, color = color, on_collision = on_collision, update_function = after_tick,
    }
  end

  local lane = {label = "e = " .. e}
  local function compare(left, right, contact)
    if right.name ~= lane.right.name then return end -- a dot, say
    local v1, v2 = predict(LEFT.mass, LEFT.x_vel, RIGHT.mass, RIGHT.x_vel, e)
    print(string.format("%s: predicted %.2f and %.2f m/s, measured %.2f and %.2f", lane.label, v1, v2, left.x_vel, right.x_vel))
    add_dot(left, v1)
    add_dot(right, v2)
  end
  lane.left = add_ball("left", LEFT, "#4da3ff", compare, function() measure(lane) end)
  lane.right = add_ball("right", RIGHT, "#ff9f40")
  measure(lane)
end

local function start()
  for _, shape in ipairs(shapes) do remove_object(shape) end
  shapes, time = {}, 0
  for number, e in ipairs(ELASTICITIES) do add_lane(number, e) end
end

function update()
  if not PAUSED then time = time + 1 / FPS end
  if time > DURATION or key_pressed("r") then start() end
end

show_text("From the top, e = " .. table.concat(ELASTICITIES, ", ") .. ". R: again.")
start()
