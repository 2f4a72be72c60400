import { byId } from '../dom.js';

const notice = byId('notice');

/** Shows a message at the top of the page, or none. `kind` may be 'failure'. */
export function notify(text, kind = '') {
  Object.assign(notice, { className: kind, hidden: !text });
  notice.firstElementChild.textContent = text ?? '';
}

/** Calls `work`, and shows what it throws. */
export async function notifyOfFailure(work) {
  try {
    await work();
  } catch (error) {
    notify(error.message, 'failure');
  }
}

notice.lastElementChild.addEventListener('click', () => notify());
