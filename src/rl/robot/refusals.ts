import { MjcfError, type Place } from '../mjcf/error';

/** What the world refuses is an error at the element that asked for it. */
export function at<T>(place: Place, make: () => T): T {
  try {
    return make();
  } catch (cause) {
    if (cause instanceof RangeError) throw new MjcfError(place, cause.message.replace(/^(new )?\w+: /, ''), cause);
    throw cause;
  }
}
