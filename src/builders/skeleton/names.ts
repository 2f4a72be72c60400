// What a bone's name tells of it, by the conventions of Mixamo, Rigify, Unreal, VRM and 3ds Max.

export type Role = 'helper' | 'root' | 'head' | 'neck' | 'collar' | 'shoulder' | 'upperArm' | 'forearm' | 'hand' | 'thigh' | 'shin' | 'leg' | 'foot';

/** The first that fits counts. */
const ROLES: [Role, RegExp][] = [
  ['helper', /\b(ik|pole|target|ctrl|control|mch|\w*slot|socket|attach\w*|helper|twist|roll|prop|weapon|camera)\b/],
  ['root', /\b(root|armature|rig|origin|master|reference|motion)$/],
  ['head', /\bhead$/],
  ['neck', /\bneck$/],
  ['collar', /\b(clavicle|collar)$/],
  ['shoulder', /\bshoulder$/],
  ['forearm', /\b(fore ?arm|low(er)? ?arm|arm lower|elbow)$/],
  ['upperArm', /\b(upper ?arm|arm upper|arm)$/],
  ['hand', /\b(hand|wrist)$/],
  ['thigh', /\b(thigh|up(per)? ?leg|leg upper)$/],
  ['shin', /\b(shin|calf|knee|low(er)? ?leg|leg lower)$/],
  ['leg', /\bleg$/],
  ['foot', /\b(foot|ankle)$/],
];

const FILLER = /^(l|r|left|right|bone|joint|jnt|def)$/;
/** Only this many of a name's last characters are read. */
const LONGEST_NAME = 100;

export interface Meaning {
  role?: Role;
  /** 1 on the figure's left, −1 on its right, and otherwise 0. */
  side: number;
}

export function meaningOf(name = '', parent?: Role): Meaning {
  const words = name
    .slice(-LONGEST_NAME)
    .replace(/^.*[:|]/, '')
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .split(/[^a-z]+/);
  const phrase = words.filter((word) => word && !FILLER.test(word)).join(' ');
  const role = ROLES.find(([, pattern]) => pattern.test(phrase))?.[0];
  const has = (...wanted: string[]): number => Number(words.some((word) => wanted.includes(word)));
  // Mixamo calls the shin "Leg", and other rigs call the thigh that.
  return { role: role === 'leg' ? (parent === 'thigh' ? 'shin' : 'thigh') : role, side: has('l', 'left') - has('r', 'right') };
}
