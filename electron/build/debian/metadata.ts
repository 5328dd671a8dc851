import project from '../../../package.json' with { type: 'json' };

/** Names the package, its program, its icon and its desktop entry. `spall` is taken by the command line. */
export const PACKAGE = 'spall-editor';
export const INSTALL_FOLDER = `/opt/${PACKAGE}`;

const MIME_TYPE = 'application/x-spall';
const SYNOPSIS = 'Level editor for destructible structures';

interface Build {
  version: string;
  architecture: string;
  installedKiB: number;
  /** The packages of the libraries that the app links to, as dpkg-shlibdeps lists them. */
  libraries: string;
  email?: string;
}

/** In Debian a hyphen starts a later revision, and a tilde marks what comes before a release. */
export function debianVersion(semver: string): string {
  return semver.replace(/^([\d.]+)-/, '$1~').replaceAll('-', '.');
}

/** Ubuntu 24.04 and Debian 13 added `t64` to some libraries' names. A package built there must install on older ones. */
function withOlderNames(libraries: string): string {
  return libraries.replace(/([^\s,]+)t64( \([^)]*\))?/g, '$& | $1$2');
}

/** Debian Policy, chapter 5. OpenGL is loaded while the app runs, so dpkg-shlibdeps does not see it. */
export function controlFile({ version, architecture, installedKiB, libraries, email }: Build): string {
  return `Package: ${PACKAGE}
Version: ${debianVersion(version)}
Architecture: ${architecture}
Maintainer: The Spall contributors${email ? ` <${email}>` : ''}
Installed-Size: ${installedKiB}
Depends: ${withOlderNames(libraries)}, libgl1, libegl1
Section: graphics
Priority: optional
Description: ${SYNOPSIS.toLowerCase()}
 Spall builds game levels whose walls, towers and bridges break and fall.
 This package holds the desktop editor, which also plays and exports them.
`;
}

export function copyrightFile(license: string): string {
  return `${license}
The licences of Electron and Chromium, which this package includes, are in
${INSTALL_FOLDER}/LICENSE.electron.txt and
${INSTALL_FOLDER}/LICENSES.chromium.html.
`;
}

export const DESKTOP_ENTRY = `[Desktop Entry]
Type=Application
Name=${project.productName}
GenericName=Level Editor
Comment=${SYNOPSIS}
Exec=${PACKAGE} %F
Icon=${PACKAGE}
Terminal=false
Categories=Graphics;3DGraphics;
Keywords=game;destruction;fracture;physics;
MimeType=${MIME_TYPE};
StartupWMClass=${project.productName}
`;

export const MIME_INFO = `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="${MIME_TYPE}">
    <comment>Spall level</comment>
    <sub-class-of type="application/json"/>
    <icon name="${PACKAGE}"/>
    <glob pattern="*.spall"/>
  </mime-type>
</mime-info>
`;
