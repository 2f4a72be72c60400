import { gridCloth, Quat, sandbox } from 'tautline';
import hashOfScene from './scene.cjs';

console.log(hashOfScene({ gridCloth, Quat, sandbox }));
