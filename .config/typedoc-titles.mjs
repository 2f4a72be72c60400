// A typedoc plugin: a page of the manual is called by its heading and not by its file, and the main entry by the package's name.
import { Converter } from 'typedoc';

export function load(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const page of project.documents) page.name = page.content[0].text.match(/^# (.+)/)[1];
    for (const entry of project.children) entry.name = entry.name === 'index' ? project.name : `${project.name}/${entry.name}`;
  });
}
