// The package's own worker. The build keeps this import, so the file holds no second copy of the entry.
import { serveEnvs } from './index';

void serveEnvs();
