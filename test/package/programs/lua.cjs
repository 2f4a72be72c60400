// Needs no file and no network, so it runs alike from a bundle.
module.exports = async ({ LuaError, runLua }, { World }) => {
  const world = new World();
  const source = 'add_shape{shape = "circle", x = 0, y = 0, r = 1, update_function = "f"}\nfunction f(o) SPEED = o.y_vel while SPEED > 9.8 do end end';
  const script = await runLua(source, { world, name: 'fall.lua', maxInstructions: 1e6, onError() {} });
  for (let tick = 0; tick < 90; tick++) world.tick();
  console.log(script.get('SPEED').toFixed(2), script.error instanceof LuaError, script.error.line, world.bodies[0].velocity.y.toFixed(1));
};
