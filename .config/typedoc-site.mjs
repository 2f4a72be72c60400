// A typedoc plugin that makes the manual, the reference and the gallery read as one site.
import { Converter, PageEvent } from 'typedoc';

export function load(app) {
  // A page of the manual is called by its heading and not by its file, and the main entry by the package's name.
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const page of project.documents) page.name = page.content[0].text.match(/^# (.+)/)[1];
    for (const entry of project.children) entry.name = entry.name === 'index' ? project.name : `${project.name}/${entry.name}`;
  });
  // Typedoc writes a navigation link as it is given, however deep the page lies.
  app.renderer.on(PageEvent.END, (page) => {
    page.contents = page.contents.replaceAll('href="./gallery/', `href="${'../'.repeat(page.url.split('/').length - 1)}gallery/`);
  });
}
