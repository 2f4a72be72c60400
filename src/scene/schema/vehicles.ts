import type { WheelOptions } from '../../index';
import type { VehicleData } from '../data';
import { HANDLE } from './common';
import { list, optional, options, required } from './fields';
import { member } from './references';
import { angle, angleOrRate, flag, number } from './values';
import { vector } from './vectors';

const wheel = options<WheelOptions>('wheel', {
  position: required(vector, "Its centre at full droop, in metres, in the chassis's frame."),
  radius: required(number, 'Metres.'),
  width: optional(number, 'Metres. Default: 0.6 × its radius.'),
  steered: optional(flag, 'Whether steer turns it. Default: false, but if no wheel says, those in the front half.'),
  driven: optional(flag, 'Whether the engine turns it. Default: false, but if no wheel says, all of them.'),
  handbrake: optional(flag, 'Whether the handbrake acts on it. Default: false, but if no wheel says, those in the rear half.'),
  travel: optional(number, 'Metres from full droop up to its bump stop. Default: 0.3.'),
  frequency: optional(number, 'Hertz, at which its share of the chassis bounces on its spring. Default: 1.5.'),
  dampingRatio: optional(number, 'Of that bounce. 1 is critical. Default: 0.5.'),
  friction: optional(number, 'Its grip on ground of the default friction. Other ground scales it. Default: 1.'),
  rollingResistance: optional(number, 'The share of its load that slows it when the throttle is off. Default: 0.01.'),
  spin: optional(angleOrRate, "Radians a second. Default: that which suits the chassis's velocity."),
});

export const vehicle = options<VehicleData>('vehicle', {
  chassis: required(member, 'The body that its wheels carry.'),
  wheels: required(list(wheel), 'From 1 to 256 of them.'),
  forward: optional(vector, "In the chassis's frame. Default: [0, 0, 1]."),
  up: optional(vector, "In the chassis's frame. Default: [0, 1, 0]."),
  torque: optional(number, 'Newton-metres at the driven wheels, in all. Default: what gives the chassis 4 m/s².'),
  power: optional(number, 'Watts at the driven wheels, in all. Default: what keeps up the whole torque as far as 20 m/s.'),
  topSpeed: optional(number, 'Metres per second, beyond which the engine does not drive the wheels. Default: .inf.'),
  brakeTorque: optional(number, 'Newton-metres, in all. Default: enough to lock the wheels.'),
  maxSteer: optional(angle, 'At full lock, in radians or as 35 deg. Default: 0.6.'),
  antiRoll: optional(number, "The stiffness in roll that each axle's bar adds, as a share of what its springs have. Default: 1."),
  tractionControl: optional(flag, 'Whether the engine holds back a wheel that has lost its grip. Default: true.'),
  stabilityControl: optional(flag, 'Whether the front tyres give way when the rear ones slide. Default: true.'),
  rollControl: optional(flag, 'Whether it slides before it tips over. Default: true.'),
  throttle: optional(number, 'From −1 to 1. Default: 0.'),
  steer: optional(number, 'From −1 to 1. Left is positive. Default: 0.'),
  brake: optional(number, 'From 0 to 1. Default: 0.'),
  handbrake: optional(number, 'From 0 to 1. Default: 0.'),
  ...HANDLE,
});
