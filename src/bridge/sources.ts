export { SOURCES } from './generated/sources';
