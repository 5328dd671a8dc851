import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

// npm runs `prepare` after every install in the checkout too. Only a project that installs Spall from git or from a
// folder needs a build then. A packed file is built already, so `prepack` takes this script out of its manifest,
// where npm would warn of it, and `postpack` puts it back as the last of the scripts.
if (realpathSync(process.env.npm_config_local_prefix ?? '.') !== realpathSync('.')) {
  execSync('npm run build:core', { stdio: 'inherit' });
}
