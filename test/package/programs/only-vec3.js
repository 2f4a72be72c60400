import { Vec3 } from 'tautline';

console.log(new Vec3(3, 4, 0).length());
