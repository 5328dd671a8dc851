import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import project from '../../../package.json' with { type: 'json' };
import { PROJECT_FOLDER } from '../build-app.ts';
import {
  controlFile,
  copyrightFile,
  debianVersion,
  DESKTOP_ENTRY,
  INSTALL_FOLDER,
  MIME_INFO,
  PACKAGE,
} from './metadata.ts';

const RELEASE_FOLDER = join(PROJECT_FOLDER, 'release');
const UNPACKED = join(RELEASE_FOLDER, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);

function run(program: string, args: readonly string[], cwd?: string): string {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** There are no install scripts: dpkg's triggers refresh the system's lists of menu entries, icons and file types. */
function layOutFiles(root: string): void {
  const read = (path: string) => readFileSync(join(PROJECT_FOLDER, path));
  const shared = {
    [`applications/${PACKAGE}.desktop`]: DESKTOP_ENTRY,
    [`mime/packages/${PACKAGE}.xml`]: MIME_INFO,
    [`doc/${PACKAGE}/copyright`]: copyrightFile(read('LICENSE').toString()),
    [`icons/hicolor/scalable/apps/${PACKAGE}.svg`]: read('resources/icons/icon.svg'),
    [`icons/hicolor/48x48/apps/${PACKAGE}.png`]: read('electron/build/debian/icon-48.png'),
    [`icons/hicolor/256x256/apps/${PACKAGE}.png`]: read('electron/build/debian/icon-256.png'),
  };
  for (const [path, content] of Object.entries(shared)) write(join(root, 'usr/share', path), content);
  cpSync(UNPACKED, join(root, INSTALL_FOLDER), { recursive: true });
  mkdirSync(join(root, 'usr/bin'));
  symlinkSync(join(INSTALL_FOLDER, PACKAGE), join(root, 'usr/bin', PACKAGE));
  mkdirSync(join(root, 'DEBIAN'));
  run('chmod', ['-R', 'u=rwX,go=rX,a-s', root]);
  // Where users may not make namespaces, as on Ubuntu 24.04, Chromium starts its sandbox through this, as root.
  run('chmod', ['4755', join(root, INSTALL_FOLDER, 'chrome-sandbox')]);
}

function linkedLibraries(workFolder: string, root: string): string {
  const app = join(root, INSTALL_FOLDER);
  const binaries = run('find', [app, '-type', 'f', '(', '-perm', '-u+x', '-o', '-name', '*.so*', ')']).split('\n');
  // dpkg-shlibdeps runs only in a folder that has this file.
  write(join(workFolder, 'debian/control'), '');
  return run('dpkg-shlibdeps', ['-O', '--warnings=0', ...binaries], workFolder).replace('shlibs:Depends=', '');
}

function buildPackage(workFolder: string, dpkgOptions: readonly string[]): string {
  const root = join(workFolder, 'root');
  layOutFiles(root);
  const build = {
    version: project.version,
    architecture: run('dpkg', ['--print-architecture']),
    installedKiB: parseInt(run('du', ['-sk', '--apparent-size', root])),
    libraries: linkedLibraries(workFolder, root),
    email: process.env.DEBEMAIL,
  };
  write(join(root, 'DEBIAN/control'), controlFile(build));
  const file = join(RELEASE_FOLDER, `${PACKAGE}_${debianVersion(build.version)}_${build.architecture}.deb`);
  // Ubuntu's dpkg would choose zstd, which Debian 11 cannot unpack.
  run('dpkg-deb', ['--root-owner-group', '-Zxz', ...dpkgOptions, '--build', root, file]);
  return file;
}

if (!existsSync(join(UNPACKED, PACKAGE))) {
  console.error(`${UNPACKED}: there is no app to pack. Build it first with "npm run package -- --linux dir".`);
  process.exit(1);
}
process.umask(0o022);
const workFolder = mkdtempSync(join(tmpdir(), `${PACKAGE}-`));
try {
  console.log(`Wrote ${buildPackage(workFolder, process.argv.slice(2))}`);
} finally {
  rmSync(workFolder, { recursive: true });
}
