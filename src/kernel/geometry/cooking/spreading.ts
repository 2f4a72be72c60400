// A tether hands a pull down one thread to one pin, but cloth that resists shear spreads it (Saint-Venant's principle). So at each step a route gives
// shares of its load to the other linked neighbours that lie well toward its pin. A load that is even stays as it is.
import { least } from '../../math/scalar';
import { NONE } from '../../memory/tables';
import { NO_ROUTE, Route } from '../../state/cooked';
import { traitsAt } from '../../state/node';
import { Search } from './geodesics';
import { Mesh, NO_VERTEX, Tie, TIE_BYTES } from './mesh';

const SHARE: f32 = 0.25;

export function spreadLoads(search: Search): void {
  for (let index = 0; index < 2 * search.mesh.deformable.vertices; index++) {
    const route = search.routeAt(index);
    route.left = route.right = NO_ROUTE;
    route.leftShare = route.rightShare = 0;
    if (route.parent != NO_ROUTE) findNeighbours(search, index, route);
  }
}

// @inline
function massOf(mesh: Mesh, vertex: i32): f32 {
  return traitsAt(mesh.deformable.nodeOf(vertex)).mass as f32;
}

function findNeighbours(search: Search, index: i32, route: Route): void {
  const mesh = search.mesh;
  const halfway = (route.length + search.routeAt(route.parent).length) / 2;
  for (let at = mesh.fanOf(index >> 1).ties; at < mesh.fanOf((index >> 1) + 1).ties && route.right == NO_ROUTE; at += TIE_BYTES) {
    const tie = changetype<Tie>(at);
    if (tie.far == NO_VERTEX || tie.far == route.parent >> 1 || tie.length == Infinity) continue;
    const rank = search.rankOf(tie.far, route.pin);
    const other = 2 * tie.far + (rank < 2 ? rank : index & 1);
    if (search.routeAt(other).pin == NONE || !(search.routeAt(other).length < halfway)) continue;
    // A vertex on the border stands for less cloth.
    const share = SHARE * least(massOf(mesh, tie.far) / massOf(mesh, route.parent >> 1), 1);
    if (route.left == NO_ROUTE) {
      route.left = other;
      route.leftShare = share;
    } else {
      route.right = other;
      route.rightShare = share;
    }
  }
}
