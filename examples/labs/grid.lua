-- A grid of circles
--
-- The screen is SCREEN_X by SCREEN_Y metres. x grows to the right, and y grows DOWNWARDS.
-- Two loops lay out the circles, and each gets a colour from its place.
--
-- Space turns gravity on and off. Hold the mouse button to push the circles away.
--
-- Try this:
--   1. Change COLUMNS and ROWS.
--   2. Colour the grid like a chessboard. Hint: (column + row) % 2 is 0 or 1.
--   3. Make the circles grow from left to right.

COLUMNS = 12
ROWS = 12
SPACING = 1.25 -- metres between centres
PUSH = 40 -- newtons, within REACH of the mouse
REACH = 3 -- metres

GRAVITY = 0

-- An update function runs for its shape in every tick, and is told where that is.
function flee_mouse(circle)
  local dx, dy = circle.x - MOUSE_X, circle.y - MOUSE_Y
  local distance = math.sqrt(dx ^ 2 + dy ^ 2)
  if mouse_down() and distance > 0 and distance < REACH then
    apply_force(circle, PUSH * dx / distance, PUSH * dy / distance)
  end
end

for row = 1, ROWS do
  for column = 1, COLUMNS do
    add_shape{
      shape = "circle",
      x = SCREEN_X / 2 + (column - (COLUMNS + 1) / 2) * SPACING,
      y = SCREEN_Y / 2 + (row - (ROWS + 1) / 2) * SPACING,
      r = 0.4 * SPACING,
      color = {r = 255 * column / COLUMNS, g = 255 * row / ROWS, b = 200},
      update_function = "flee_mouse",
    }
  end
end

-- Four walls. w and h are HALF the width and HALF the height.
local function add_wall(x, y, w, h)
  add_shape{shape = "rect", x = x, y = y, w = w, h = h, status = "static", color = "#46536e"}
end
add_wall(SCREEN_X / 2, 0, SCREEN_X / 2, 0.5)
add_wall(SCREEN_X / 2, SCREEN_Y, SCREEN_X / 2, 0.5)
add_wall(0, SCREEN_Y / 2, 0.5, SCREEN_Y / 2)
add_wall(SCREEN_X, SCREEN_Y / 2, 0.5, SCREEN_Y / 2)

show_text("Space: gravity. Mouse: push.")

-- update() runs once in every tick.
function update()
  if key_pressed("space") then
    GRAVITY = GRAVITY == 0 and 9.81 or 0
  end
end
