// Runs each job in a new page, which is cross-origin isolated for threads and a fine clock.
import { fileURLToPath } from 'node:url';
import { ISOLATED, launchChromium, serve } from '../../browser/chromium.js';

const ROOT = new URL('../../../', import.meta.url);

export async function startChromium() {
  const server = await serve(fileURLToPath(ROOT), ISOLATED);
  const browser = await launchChromium();
  const served = (url) => url.href.replace(ROOT.href, server.url);

  return {
    async measure(job) {
      if (job.scene === 'startup') return { failure: 'only in Node' };
      const page = await browser.newPage();
      try {
        await page.goto(served(new URL('blank.html', import.meta.url)));
        const run = ([module, job]) => import(module).then(({ runJob, failureOf }) => runJob(job).catch(failureOf));
        return await page.evaluate(run, [served(new URL('jobs.mjs', import.meta.url)), { ...job, adapter: served(job.adapter) }]);
      } finally {
        await page.close();
      }
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
