import { byId } from '../dom.js';

const notice = byId('notice');

/** Shows a message at the top of the page, or none. `kind` may be 'failure'. */
export function notify(text, kind = '') {
  Object.assign(notice, { className: text ? kind : '', hidden: !text });
  notice.firstElementChild.textContent = text ?? '';
}

/** Adds to the message that is shown, since one act may have two things to report. */
export function notifyAlso(text, kind = '') {
  const shown = notice.firstElementChild.textContent;
  if (!shown.includes(text)) notify(`${shown} ${text}`.trim(), kind || notice.className);
}

/** Takes back a message that no longer holds. */
export function retract(text) {
  const shown = notice.firstElementChild.textContent;
  if (shown.includes(text)) notify(shown.replace(text, '').trim(), notice.className);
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
