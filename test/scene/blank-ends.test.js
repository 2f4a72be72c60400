import { loadScene } from 'tautline/scene';
import { describe, expect, it } from 'vitest';

const BODY = 'bodies: [{ name: bob, shape: { type: sphere, radius: 1 } }]\n';

describe.each([
  ['constraints', 'restLength: 1'],
  ['joints', 'type: ball'],
])('the end a of %s', (list, more) => {
  const load = (item) => loadScene(`${BODY}${list}:\n  - ${item}\n`);

  it.each([`a:\n    b: bob\n    ${more}`, `a: # the beam\n    b: bob\n    ${more}`, `{ a: , b: bob, ${more} }`, `{ a, b: bob, ${more} }`])(
    'may not be blank (%#)',
    (item) => {
      expect(() => load(item)).toThrow(/^scene:3:\d+: a has no value. Give it a name, or remove it/);
    },
  );

  it.each(['', 'a: null,', 'a: ~,'])('is the world with "%s"', (a) => {
    expect(load(`{ ${a} b: bob, ${more} }`)[list][0].a).toBe(null);
  });
});

it('leaves a blank a in userData alone', () => {
  expect(loadScene('particles: [{ position: [0, 0], userData: { a: } }]').particles[0].userData).toEqual({ a: null });
});
