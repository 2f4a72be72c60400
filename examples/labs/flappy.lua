-- Flappy Bird
--
-- Space, the up arrow or a click flaps. A turns the autopilot on and off. R starts again,
-- and so does a click once the game is over.
--
-- Try this:
--   1. A flap lifts the bird by FLAP_SPEED^2 / (2 GRAVITY). From that, work out the
--      narrowest GAP that can be flown, and test it.
--   2. Make the pipes faster as the score grows.
--   3. Find a SPEED at which the autopilot fails, and write a better should_flap().

AUTOPILOT = false

GRAVITY = 30
FLAP_SPEED = 10 -- metres a second, upwards
SPEED = 5 -- of the pipes
GAP = 5 -- metres between an upper and a lower pipe
PIPE_SPACING = 9
COUNTDOWN = 2 -- seconds for which the bird waits for the first flap
RESPITE = 0.5 -- seconds after a crash in which a click is taken for a late flap

SCORE = 0
GAME_OVER = false

local BIRD_X, BIRD_RADIUS, PIPE_HALF_WIDTH, GROUND = 5, 0.5, 1, SCREEN_Y - 1

local gates = {} -- each is {upper, lower, x, y, passed}, where x and y are the middle of its gap
local wait -- seconds left of the countdown, or of the respite

-- The autopilot. It flaps just before the bird would sink to the lower pipe.
function should_flap(bird, gap_y)
  local next_y = bird.y + bird.y_vel / FPS
  return next_y > gap_y + GAP / 2 - BIRD_RADIUS - 0.7
end

local function add_pipe(x, top, bottom)
  return add_shape{
    shape = "rect", name = "pipe", x = x, y = (top + bottom) / 2, w = PIPE_HALF_WIDTH, h = (bottom - top) / 2,
    x_vel = -SPEED, status = "kinematic", color = "#52c46b",
  }
end

local function add_gate()
  local x = SCREEN_X + PIPE_HALF_WIDTH
  local y = GROUND / 2 + (math.random() - 0.5) * 7
  table.insert(gates, {x = x, y = y, upper = add_pipe(x, 0, y - GAP / 2), lower = add_pipe(x, y + GAP / 2, GROUND)})
end

local function remove_first_gate()
  local gate = table.remove(gates, 1)
  remove_object(gate.upper)
  remove_object(gate.lower)
end

-- Follows the pipes, counts those that the bird has passed, and returns the y of the next gap.
local function tend_gates()
  for _, gate in ipairs(gates) do
    local pipe = get_object(gate.upper)
    gate.x = pipe and pipe.x or -math.huge -- it may have been deleted by hand
    if not gate.passed and gate.x + PIPE_HALF_WIDTH < BIRD_X - BIRD_RADIUS then
      gate.passed = true
      SCORE = SCORE + 1
    end
  end
  if #gates > 0 and gates[1].x < -PIPE_HALF_WIDTH then remove_first_gate() end
  if #gates == 0 or gates[#gates].x < SCREEN_X + PIPE_HALF_WIDTH - PIPE_SPACING then add_gate() end
  for _, gate in ipairs(gates) do
    if not gate.passed then return gate.y end
  end
  return GROUND / 2
end

function crash()
  if GAME_OVER then return end
  GAME_OVER, wait = true, RESPITE
  for _, gate in ipairs(gates) do
    for _, pipe in ipairs{gate.upper, gate.lower} do
      if get_object(pipe) then set_object(pipe, {x_vel = 0}) end
    end
  end
  show_text("Game over. Score: " .. SCORE .. ". Click or R: again.")
end

local function start()
  while #gates > 0 do remove_first_gate() end
  remove_object("bird")
  add_shape{shape = "circle", name = "bird", x = BIRD_X, y = GROUND / 2, r = BIRD_RADIUS, color = "#ffd84d", on_collision = "crash"}
  SCORE, GAME_OVER, wait = 0, false, COUNTDOWN
end

-- The ground and the sky are as wide as the screen, which follows the window.
local width
local function fit_screen()
  if width == SCREEN_X then return end
  width = SCREEN_X
  remove_object("ground")
  remove_object("sky")
  add_shapes(
    {shape = "rect", name = "ground", x = width / 2, y = GROUND + 0.5, w = width / 2, h = 0.5, status = "static", color = "#8a6a45"},
    {shape = "rect", name = "sky", x = width / 2, y = -0.5, w = width / 2, h = 0.5, status = "static", color = "#46536e"}
  )
end

function update()
  fit_screen()
  if key_pressed("a") then AUTOPILOT = not AUTOPILOT end
  if GAME_OVER then wait = wait - 1 / FPS end
  if key_pressed("r") or (GAME_OVER and wait <= 0 and mouse_pressed()) then return start() end
  local bird = get_object("bird")
  if GAME_OVER or PAUSED or not bird then return end

  local flaps = key_pressed("space") or key_pressed("up") or mouse_pressed()
  wait = (flaps or AUTOPILOT) and 0 or wait - 1 / FPS
  if wait > 0 then
    set_object(bird, {y = GROUND / 2, y_vel = 0})
    show_text("Space or click: flap. A: autopilot.")
    return
  end

  local gap_y = tend_gates()
  if flaps or (AUTOPILOT and should_flap(bird, gap_y)) then set_object(bird, {y_vel = -FLAP_SPEED}) end
  show_text("Score: " .. SCORE .. (AUTOPILOT and " (autopilot)" or ""))
end

fit_screen()
start()
