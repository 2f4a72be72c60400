// Finds the sites, geoms and bodies that tendons, equalities and actuators name.
import { IDENTITY } from '../frames';
import type { Attributes } from './attributes';
import type { BodyModel, GeomModel, Mount, SiteModel } from './model';
import { Names } from './names';

export interface Mounts {
  body(attributes: Attributes, attribute: string): Mount;
  site(attributes: Attributes, attribute: string): SiteModel & Mount;
  geom(attributes: Attributes, attribute: string): GeomModel & { body: number };
}

export function mountsOf(bodies: readonly BodyModel[]): Mounts {
  const own = bodies.map(({ name, place }, body) => ({ name, place, body, ...IDENTITY }));
  const sites = bodies.flatMap((model, body) => model.sites.map((site) => ({ ...site, body })));
  const geoms = bodies.flatMap((model, body) => model.geoms.map((geom) => ({ ...geom, body })));
  const [bodyNames, siteNames, geomNames] = [new Names('body', own), new Names('site', sites), new Names('geom', geoms)];
  return { body: bodyNames.find.bind(bodyNames), site: siteNames.find.bind(siteNames), geom: geomNames.find.bind(geomNames) };
}
