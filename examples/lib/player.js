/** The share of the newest measurement in `tickMilliseconds`, low enough for the figure to be readable. */
const SMOOTHING = 0.1;

const OWN_STEPS = { step: (world, seconds) => world.step(seconds), tick: (world) => world.tick() };

/** Steps a world once a frame and draws it. `stepper` is for a world that something else must tick. Add `?paused` to the address to start at tick 0. */
export class Player extends EventTarget {
  paused = new URLSearchParams(location.search).has('paused');
  tickMilliseconds = 0;
  #createWorld;
  #stepper;

  constructor(createWorld, draw, stepper = OWN_STEPS) {
    super();
    this.#createWorld = createWorld;
    this.#stepper = stepper;
    this.world = createWorld();
    let previous;
    const frame = (now) => {
      if (!this.paused) this.#measure(() => stepper.step(this.world, (now - (previous ?? now)) / 1000));
      previous = now;
      draw(this.world);
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    // For the browser's console, the tests and the pictures.
    globalThis.player = this;
  }

  /** Pauses, and runs one tick. */
  tick() {
    this.paused = true;
    this.#measure(() => this.#stepper.tick(this.world));
  }

  /** Builds the world anew, and then fires 'reset'. */
  reset() {
    this.world.dispose();
    this.world = this.#createWorld();
    this.tickMilliseconds = 0;
    this.dispatchEvent(new Event('reset'));
  }

  #measure(advance) {
    const ticksBefore = this.world.tickCount;
    const start = performance.now();
    advance();
    const ticks = this.world.tickCount - ticksBefore;
    // A stepper may have put the world back to its start.
    if (ticks <= 0) return;
    const latest = (performance.now() - start) / ticks;
    this.tickMilliseconds += (latest - this.tickMilliseconds) * (ticksBefore === 0 ? 1 : SMOOTHING);
  }
}
